import { useState } from "react";

import type { Schemas, Span } from "../../../api/types";
import { Field } from "./Field";

type Described = Pick<Span, "attributes" | "note">;

interface Props {
  item: Described;
  offered?: Schemas["Attribute"][];
  readOnly: boolean;
  onChange: (parts: (item: Described) => Partial<Described>) => void;
}

/** The attributes that the type offers, any others that the item has, and its note. An empty field means none. */
export function AttributeFields({ item, offered = [], readOnly, onChange }: Props) {
  const [added, setAdded] = useState<string[]>([]);
  // Remembered, so that a field does not vanish while it is being retyped.
  const [had] = useState(Object.keys(item.attributes));
  const wanted = readOnly ? [] : [...offered.map(({ name }) => name), ...had, ...added];
  const values = new Map(Object.entries(item.attributes));

  // A flag, as brat has them, is an attribute whose value is "true".
  const set = (name: string, value: string) =>
    onChange(({ attributes }) => {
      const others = Object.entries(attributes).filter(([other]) => other !== name);
      return { attributes: Object.fromEntries(value ? [...others, [name, value === "true" || value]] : others) };
    });

  return (
    <>
      {[...new Set([...wanted, ...values.keys()])].map((name) => {
        const attribute = offered.find((known) => known.name === name);
        return (
          <Field
            key={name}
            label={name}
            value={String(values.get(name) ?? "")}
            suggestions={attribute?.values}
            placeholder={attribute?.hint || attribute?.values.join(", ")}
            readOnly={readOnly}
            onCommit={(value) => set(name, value)}
          />
        );
      })}
      {(item.note || !readOnly) && (
        <Field
          label="note"
          multiline
          value={item.note}
          readOnly={readOnly}
          onCommit={(note) => onChange(() => ({ note }))}
        />
      )}
      {!readOnly && <NameInput label="New attribute" onEnter={(name) => setAdded([...added, name])} />}
    </>
  );
}

export function NameInput({ label, onEnter }: { label: string; onEnter: (name: string) => void }) {
  return (
    <input
      className="name-input"
      aria-label={label}
      placeholder={`+ ${label}`}
      title="Type a name and press Enter"
      onKeyDown={({ key, currentTarget }) => {
        const name = currentTarget.value.trim();
        if (key !== "Enter" || !name) return;
        currentTarget.value = "";
        onEnter(name);
      }}
    />
  );
}
