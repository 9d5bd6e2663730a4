/** A modal box. The browser keeps the focus in it, and closes it on Escape. */

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dialog } from "../../state/screen";
import { IconButton } from "../controls";

interface Props {
  name: NonNullable<typeof dialog.value>;
  title: string;
  /** Whether its contents outlast a closing. */
  isKept?: boolean;
  children: ComponentChildren;
}

export function Dialog({ name, title, isKept, children }: Props): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  const isOpen = dialog.value === name;
  useLayoutEffect(() => {
    if (isOpen) element.current?.showModal();
    else element.current?.close();
  }, [isOpen]);
  const close = () => {
    if (dialog.value === name) dialog.value = null;
  };
  const onPointerDown = (event: Event) => {
    if (event.target === element.current) close();
  };
  return (
    <dialog
      ref={element}
      class={name}
      aria-label={title}
      onCancel={close}
      onPointerDown={onPointerDown}
    >
      {(isOpen || isKept) && (
        <div class="stack">
          <header>
            <h2>{title}</h2>
            <IconButton icon="close" label="Close" onClick={close} />
          </header>
          {children}
        </div>
      )}
    </dialog>
  );
}
