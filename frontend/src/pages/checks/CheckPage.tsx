import { Anchor, Badge, Button, Modal, Paper, SimpleGrid, Stack, Table, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { Link, useNavigate } from "react-router";

import { api, at, send } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Fraction } from "../../components/Fraction";
import { Figure, SectionHeading } from "../../components/Headings";
import { useCurrentProject, useIdParam } from "../../components/params";
import { Loaded } from "../../components/States";
import { count, figure, NONE, percent, plural, share, when } from "../../format";
import { CheckersForm } from "./CheckForms";
import { useCheck } from "./useCheck";

type Check = Schemas["CheckReport"];

const STATES = { open: ["To settle", "orange"], settled: ["Settled", "teal"], ambiguous: ["Ambiguous", "grape"] };

export function CheckPage() {
  const isAdmin = useCurrentProject().role === "admin";
  return (
    <Loaded query={useCheck(useIdParam())}>
      {(check) => {
        const open = check.disputes.find(({ state }) => state === "open");
        const address = (question: number) => `/checks/${check.id}/questions/${question}`;
        return (
          <Stack>
            <SectionHeading
              title={`Dataset ${check.dataset_number}, ${check.split}`}
              about={`${plural(check.questions, "question")} · ${when(check.created_at)}`}
            >
              {isAdmin && <AdminButtons check={check} />}
              {open && (
                <Button component={Link} to={address(open.id)}>
                  Settle conflicts
                </Button>
              )}
            </SectionHeading>
            <Paper p="md">
              <SimpleGrid cols={2} spacing="xl">
                {check.checkers.map(({ username, answered }) => (
                  <Fraction
                    key={username}
                    done={answered}
                    of={check.questions}
                    label={`${username}: ${count(answered)} answered`}
                    aside={check.is_finished && `${share(check.accuracy_by_checker[username])} right`}
                  />
                ))}
              </SimpleGrid>
            </Paper>
            <Results check={check} />
            <SectionHeading
              title="Conflicts and ambiguous questions"
              about="The answers differ, or someone flagged that several options are right."
            />
            <Paper>
              {check.disputes.length ? (
                <Table
                  verticalSpacing={6}
                  data={{
                    head: ["Question", "Document", "State"],
                    body: check.disputes.map(({ id, title, state }, index) => [
                      <Anchor component={Link} to={address(id)} size="sm">
                        Case {index + 1}
                      </Anchor>,
                      title,
                      <Badge color={STATES[state][1]}>{STATES[state][0]}</Badge>,
                    ]),
                  }}
                />
              ) : (
                <Text p="md" size="sm" c="dimmed">
                  {check.is_finished ? "There are none." : "None so far."}
                </Text>
              )}
            </Paper>
          </Stack>
        );
      }}
    </Loaded>
  );
}

function Results({ check }: { check: Check }) {
  const { agreement, ambiguous, both_answered: answered, is_finished: isFinished } = check;
  const accuracy = (label: string, value: Check["accuracy"], what: string) => (
    <Figure
      label={label}
      value={share(value?.share)}
      note={
        value
          ? `95% interval ${value.interval.map(percent).join(" to ")}, on ${count(value.questions)} ${what}`
          : isFinished
            ? "No question is left"
            : "Shown once everything is answered and settled"
      }
    />
  );
  return (
    <SimpleGrid cols={{ base: 2, sm: 5 }}>
      <Figure
        label="Kappa"
        value={figure(agreement.kappa)}
        note={
          agreement.undefined_because ??
          `${agreement.interval ? `95% interval ${agreement.interval.map(figure).join(" to ")}, on` : "On"} ${plural(answered, "question")}`
        }
      />
      <Figure
        label="Ambiguous"
        value={answered ? percent(ambiguous / answered) : NONE}
        note={`${count(ambiguous)} of ${count(answered)}${isFinished ? "" : " so far"}`}
      />
      {accuracy("Human accuracy", check.accuracy, "checked")}
      {accuracy("Without the ambiguous", check.accuracy_on_kept, "kept")}
      {accuracy("After settling", check.settled_accuracy, "kept")}
    </SimpleGrid>
  );
}

function AdminButtons({ check }: { check: Check }) {
  const [navigate, home] = [useNavigate(), `/projects/${check.project}`];
  const [changing, dialog] = useDisclosure();
  const publish = useMutation({
    mutationFn: () => send(api.POST("/api/checks/{id}/dataset/", at(check.id))),
    onSuccess: ({ id }) => navigate(`${home}/datasets/${id}`),
  });
  const remove = useMutation({
    mutationFn: () => send(api.DELETE("/api/checks/{id}/", at(check.id))),
    meta: { keepsCache: true },
    onSuccess: () => navigate(`${home}/checks`),
  });
  if (check.outcome)
    return (
      <Button component={Link} to={`${home}/datasets/${check.outcome}`}>
        Open Dataset {check.outcome_number}
      </Button>
    );
  return (
    <>
      {check.checkers.every(({ answered }) => !answered) && (
        <Button variant="subtle" color="red" onClick={() => remove.mutate()}>
          Delete
        </Button>
      )}
      <Button variant="default" onClick={dialog.open}>
        Change checkers
      </Button>
      <Button disabled={!check.is_finished} loading={publish.isPending} onClick={() => publish.mutate()}>
        Make the checked version
      </Button>
      <Modal opened={changing} onClose={dialog.close} title="Change checkers">
        <CheckersForm check={check} onDone={dialog.close} />
      </Modal>
    </>
  );
}
