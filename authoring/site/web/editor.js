// CodeMirror, for a few lines of Python. Tab is left alone, so that it moves on to the buttons.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export function editor(code, label, onChange, onCheck) {
  const run = () => {
    onCheck();
    return true;
  };
  let isFollowing = false;
  const view = new EditorView({
    doc: code,
    extensions: [
      keymap.of([
        { key: "Mod-Enter", run },
        { key: "Shift-Enter", run },
      ]),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      history(),
      lineNumbers(),
      pythonLanguage,
      indentUnit.of("    "),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && !isFollowing) onChange(state.doc.toString());
      }),
    ],
  });
  return {
    element: view.dom,
    // Shows what is saved, which is no edit of the learner's.
    follow(insert) {
      if (insert === view.state.doc.toString()) return;
      isFollowing = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
      isFollowing = false;
    },
    text: () => view.state.doc.toString(),
    selectLine(number) {
      const { from, to } = view.state.doc.line(Math.min(number, view.state.doc.lines));
      view.dispatch({ selection: { anchor: from, head: to } });
      view.focus();
    },
  };
}
