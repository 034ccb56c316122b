import { Alert, Button } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { api, at, send, withTuples } from "../../api/client";
import { ALWAYS_FRESH } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { WorkspaceHeading } from "../../components/Headings";
import { useIdParam } from "../../components/params";
import { Loaded } from "../../components/States";
import { letterOf, QuestionView } from "./QuestionView";
import { fetchCheck } from "./useCheck";

const SEVERAL = -1;

export function ConflictPage() {
  const [check, id] = [useIdParam(), useIdParam("question")];
  const query = useQuery({
    queryKey: ["conflict", id],
    queryFn: () => send(api.GET("/api/questions/{id}/", at(id))).then(withTuples<Schemas["Conflict"]>),
    ...ALWAYS_FRESH,
  });
  return <Loaded query={query}>{(conflict) => <Settling key={id} check={check} conflict={conflict} />}</Loaded>;
}

function Settling({
  check,
  conflict: { project, question, answers, verdict, may_decide: mayDecide },
}: {
  check: number;
  conflict: Schemas["Conflict"];
}) {
  const navigate = useNavigate();
  const [choice, setChoice] = useState(verdict === SEVERAL ? null : verdict);
  const { mutate, isPending } = useMutation({
    async mutationFn(decided: number) {
      await send(api.PUT("/api/questions/{id}/", { ...at(question.id), body: { verdict: decided } }));
      return (await fetchCheck(check)).disputes.find(({ state }) => state === "open");
    },
    meta: { keepsCache: true },
    onSuccess: (next) =>
      navigate(next ? `/checks/${check}/questions/${next.id}` : `/projects/${project}/checks/${check}`),
  });
  const settle = (decided: number | null) => decided === null || !mayDecide || isPending || mutate(decided);
  useHotkeys([
    ["S", () => settle(SEVERAL)],
    ["Enter", () => settle(choice), { preventDefault: choice !== null }],
  ]);
  const said = answers.map(
    (answer) => `${letterOf(answer.choice)}${answer.several ? ", but with several options right" : ""}`,
  );
  return (
    <QuestionView
      question={question}
      choice={choice}
      onChoose={setChoice}
      votes={question.options.map((_, option) => answers.filter((answer) => answer.choice === option).length)}
      heading={
        <WorkspaceHeading
          project={project}
          tab={`checks/${check}`}
          title={question.title}
          about="Settling a question, without its key"
          provenance={question.provenance}
        />
      }
      above={
        <Alert color="orange" p="xs">
          One checker answered {said[0]}. The other answered {said[1]}.{" "}
          {verdict !== null && <b>It stands as {verdict === SEVERAL ? "ambiguous" : letterOf(verdict)}.</b>}
        </Alert>
      }
    >
      {mayDecide && (
        <>
          <Button variant="default" title="S" onClick={() => settle(SEVERAL)}>
            Several options are right
          </Button>
          <Button title="Enter" disabled={choice === null} loading={isPending} onClick={() => settle(choice)}>
            {choice === null ? "Choose an option" : `Only ${letterOf(choice)} is right`}
          </Button>
        </>
      )}
    </QuestionView>
  );
}
