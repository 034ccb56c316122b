import { Button, Checkbox, Group } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { IconCircleCheck, IconHourglass } from "@tabler/icons-react";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { api, at, send, withTuples } from "../../api/client";
import { ALWAYS_FRESH } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Fraction } from "../../components/Fraction";
import { WorkspaceHeading } from "../../components/Headings";
import { useIdParam } from "../../components/params";
import { Empty, Loaded } from "../../components/States";
import { count, plural } from "../../format";
import { QuestionView } from "./QuestionView";

type Turn = Schemas["Turn"];

const fetchTurn = (id: number, back = 0) =>
  send(api.GET("/api/checks/{id}/answers/", { params: { path: { id }, query: { back } } })).then(withTuples<Turn>);

export function AnsweringPage() {
  const [id, client] = [useIdParam(), useQueryClient()];
  const query = useQuery({ queryKey: ["turn", id], queryFn: () => fetchTurn(id), ...ALWAYS_FRESH });
  const onSuccess = (turn: Turn) => client.setQueryData(["turn", id], turn);
  const back = useMutation({ mutationFn: () => fetchTurn(id, 1), meta: { keepsCache: true }, onSuccess });
  const answer = useMutation({
    mutationFn: (body: Schemas["NewAnswer"]) =>
      send(api.POST("/api/checks/{id}/answers/", { ...at(id), body })).then(withTuples<Turn>),
    meta: { keepsCache: true },
    onSuccess,
  });
  return (
    <Loaded query={query}>
      {(turn) =>
        turn.question ? (
          <Asking
            key={turn.question.id}
            turn={turn}
            question={turn.question}
            isSending={answer.isPending}
            onAnswer={answer.mutate}
            onBack={back.mutate}
          />
        ) : (
          <Empty
            icon={turn.waiting ? IconHourglass : IconCircleCheck}
            title={turn.waiting ? "The rest have to wait" : "All answered"}
            action={
              <Button component={Link} to="/">
                Your projects
              </Button>
            }
          >
            {turn.waiting
              ? `Questions on documents that you are annotating are held back until you submit those: ${count(turn.waiting)}.`
              : `Your answers to ${plural(turn.total, "question")} are saved.`}
          </Empty>
        )
      }
    </Loaded>
  );
}

interface Props {
  turn: Turn;
  question: Schemas["Asked"];
  isSending: boolean;
  onAnswer: (answer: Schemas["NewAnswer"]) => void;
  onBack: () => void;
}

function Asking({ turn: { project, answered, total, answer }, question, isSending, onAnswer, onBack }: Props) {
  const [choice, setChoice] = useState(answer?.choice ?? null);
  const [several, setSeveral] = useState(answer?.several ?? false);
  const submit = () => choice === null || isSending || onAnswer({ question: question.id, choice, several });
  useHotkeys(
    [
      ["S", () => setSeveral(!several)],
      ["Enter", submit, { preventDefault: choice !== null }],
    ],
    [],
  );
  return (
    <QuestionView
      question={question}
      choice={choice}
      onChoose={setChoice}
      heading={
        <WorkspaceHeading
          project={project}
          title={question.title}
          about="What happens next? Go by the document alone"
          provenance={question.provenance}
        />
      }
      above={
        <Fraction
          done={answered}
          of={total}
          label={`${count(answered)} of ${plural(total, "question")} answered`}
          aside="A letter chooses, S flags, Enter goes on"
        />
      }
    >
      <Checkbox label="Several options are right" checked={several} onChange={() => setSeveral(!several)} />
      <Group gap="xs">
        {answered > 0 && !answer && (
          <Button variant="default" onClick={() => onBack()} onKeyDown={(event) => event.stopPropagation()}>
            Correct the last
          </Button>
        )}
        <Button disabled={choice === null} loading={isSending} onClick={submit}>
          Answer
        </Button>
      </Group>
    </QuestionView>
  );
}
