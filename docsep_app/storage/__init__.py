"""Where a job's files live: in the data folder and, for machines that share no disk, in a bucket."""
