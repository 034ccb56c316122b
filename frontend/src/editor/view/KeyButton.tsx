import type { ComponentProps } from "react";

import { ink } from "./colours";

type Props = ComponentProps<"button"> & { shortcut?: string; colour?: string };

/** A small button that shows its key. A click leaves the focus where it is, so that the keys keep working. */
export function KeyButton({ shortcut, colour, children, ...button }: Props) {
  return (
    <button
      type="button"
      className="key-button"
      style={{ color: colour && ink(colour) }}
      onMouseDown={(event) => event.preventDefault()}
      {...button}
    >
      {shortcut && <kbd aria-hidden>{shortcut.toUpperCase()}</kbd>}
      {children}
    </button>
  );
}
