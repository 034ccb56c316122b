"""The REST API. Views only parse, ask `access` for their objects, and delegate."""
