import { useCurrentProject } from "../../components/params";
import { PartsNav } from "../../components/PartsNav";

const PARTS = [
  { path: "", label: "Runs" },
  { path: "leaderboard", label: "Leaderboard" },
  { path: "next", label: "What happens next" },
];

export function TrainingNav({ current }: { current: string }) {
  return (
    <PartsNav label="Training" base={`/projects/${useCurrentProject().id}/runs`} parts={PARTS} current={current} />
  );
}
