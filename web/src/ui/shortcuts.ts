/** Keys, pastes and drops anywhere on the page. */

import { print } from "../state/exports";
import { openFiles, openLink, openText } from "../state/open";
import { dialog, trouble } from "../state/screen";
import { canStop, stopAll } from "../state/searches";
import { redo, undo, workspace } from "../state/store";
import { toolsOf } from "./Toolbar";

const isTyping = ({ target }: Event): boolean =>
  target instanceof Element && target.matches("textarea, input[type=text], input[type=number]");

function onKey(event: KeyboardEvent): void {
  if (dialog.value || trouble.value || event.altKey) return;
  const key = event.key.toLowerCase();
  let act: (() => void) | undefined;
  if (key === "escape") act = canStop.value ? stopAll : undefined;
  else if (isTyping(event)) return;
  else if (event.ctrlKey || event.metaKey) {
    act = {
      z: event.shiftKey ? redo : undo,
      y: redo,
      p: () => void print().catch(() => window.print()),
    }[key];
  } else if (event.target instanceof HTMLCanvasElement) {
    act = toolsOf(workspace.value).find((tool) => tool.key === key)?.pick;
  }
  if (!act) return;
  event.preventDefault();
  act();
}

function take(event: Event, data: DataTransfer | null): void {
  const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain") ?? ""];
  // A spreadsheet offers its cells both as text and as a picture, and the text is the surer.
  const isText = text.trim() !== "" && (files.length === 0 || /\t|\n./.test(text));
  if (isText ? isTyping(event) : files.length === 0) return;
  event.preventDefault();
  const link = /^https?:\/\/\S*?(#(\S*&)?(maze|board|file)=\S*)$/.exec(text.trim())?.[1];
  void (!isText ? openFiles(files) : link ? openLink(link) : openText(text));
}

export function attachShortcuts(): void {
  const showDrop = (isOver: boolean) => document.body.classList.toggle("dropping", isOver);
  addEventListener("keydown", onKey);
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("dragover", (event) => {
    if (showDrop(!isTyping(event) || event.dataTransfer?.types.includes("Files") === true)) {
      event.preventDefault();
    }
  });
  addEventListener("dragleave", (event) => showDrop(event.relatedTarget !== null));
  addEventListener("drop", (event) => {
    showDrop(false);
    take(event, event.dataTransfer);
  });
}
