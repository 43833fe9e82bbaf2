// CodeMirror, set up for Python, with a mark for the line on which a scene failed.

import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { oneDarkHighlightStyle } from "@codemirror/theme-one-dark";
import { keymap } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";

const look = (label: string): Extension => [
  python(),
  syntaxHighlighting(oneDarkHighlightStyle),
  EditorView.darkTheme.of(true),
  EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
];

export function showSource(parent: Element, doc: string): void {
  new EditorView({ parent, doc, extensions: [look("Source"), EditorState.readOnly.of(true)] });
}

export class Editor {
  readonly #view: EditorView;

  constructor(parent: Element, doc: string, on: { edit(): void; run(): void }) {
    const run = () => {
      on.run();
      return true;
    };
    const extensions = [
      keymap.of([{ key: "Mod-Enter", run }, indentWithTab]),
      basicSetup,
      EditorView.lineWrapping,
      look("The scene's Python. Press Escape, then Tab, to leave."),
      indentUnit.of("    "),
      EditorView.updateListener.of((update) => update.docChanged && on.edit()),
    ];
    this.#view = new EditorView({ parent, doc, extensions });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }
  set text(insert: string) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  /** Underlines a line, or none. */
  mark(fault?: { line: number; message: string }): void {
    const { state } = this.#view;
    const faults = fault && fault.line >= 1 && fault.line <= state.doc.lines ? [fault] : [];
    const marks = faults.map(({ line, message }) => {
      const { from, to } = state.doc.line(line);
      return { from, to, message, severity: "error" as const };
    });
    this.#view.dispatch(setDiagnostics(state, marks));
  }
}
