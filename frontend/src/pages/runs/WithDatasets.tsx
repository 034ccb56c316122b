import { Button } from "@mantine/core";
import { IconDatabase } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { useDatasets } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Empty, Loaded } from "../../components/States";

interface Props {
  project: number;
  /** Gets the finished ones, the newest first. */
  children: (datasets: Schemas["DatasetDetail"][]) => ReactNode;
}

export function WithDatasets({ project, children }: Props) {
  const build = (
    <Button component={Link} to={`/projects/${project}/datasets`}>
      Go to datasets
    </Button>
  );
  return (
    <Loaded query={useDatasets(project)}>
      {(all) =>
        all.some(({ manifest }) => manifest) ? (
          children(all.filter(({ manifest }) => manifest))
        ) : (
          <Empty icon={IconDatabase} title="No dataset to train on" action={build}>
            Build one from the gold documents first.
          </Empty>
        )
      }
    </Loaded>
  );
}
