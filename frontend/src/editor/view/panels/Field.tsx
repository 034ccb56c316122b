import { useDebouncedCallback, useWindowEvent } from "@mantine/hooks";
import { useId, useState } from "react";

interface Props {
  label: string;
  value: string;
  suggestions?: string[];
  placeholder?: string;
  multiline?: boolean;
  readOnly?: boolean;
  onCommit: (value: string) => void;
}

/** Commits on Enter, on leaving, and after a pause in typing, so that typed words are never left unsaved. */
export function Field({ label, value, suggestions, multiline, onCommit, ...input }: Props) {
  const id = useId();
  const [draft, setDraft] = useState<string>();
  const commit = useDebouncedCallback((typed: string) => onCommit(typed.trim()), { delay: 800, flushOnUnmount: true });
  useWindowEvent("pagehide", () => commit.flush());
  function finish() {
    commit.flush();
    setDraft(undefined);
  }
  const Input = multiline ? "textarea" : "input";
  return (
    <div className="field">
      <label htmlFor={id} title={label}>
        {label}
      </label>
      <Input
        {...input}
        id={id}
        list={suggestions?.length ? `${id}-values` : undefined}
        autoComplete="off"
        value={draft ?? value}
        onChange={({ target }) => {
          setDraft(target.value);
          commit(target.value);
        }}
        onBlur={finish}
        onKeyDown={({ key }) => key === "Enter" && !multiline && finish()}
      />
      <datalist id={`${id}-values`}>
        {suggestions?.map((suggestion) => (
          <option key={suggestion} value={suggestion} />
        ))}
      </datalist>
    </div>
  );
}
