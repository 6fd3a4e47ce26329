// The editor of the source, and the viewer of generated code.
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentUnit, StreamLanguage } from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension } from '@codemirror/state';
import { oneDark } from '@codemirror/theme-one-dark';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';

import type { Diagnostic, Position } from '../npm/src/compiler.js';

const KEYWORDS = `Shader Properties SubShader Pass Tags Name Cull Blend ZWrite ZTest ColorMask Stencil Fallback LOD CGPROGRAM
  ENDCG HLSLPROGRAM ENDHLSL CGINCLUDE HLSLINCLUDE struct return if else for while do switch case break continue discard in out
  inout uniform static const cbuffer layout precision highp mediump constant thread using namespace vertex fragment`;
const TYPE = /^(void|Color|Range|Float|Vector|(float|half|fixed|u?int|bool|[iub]?vec|mat)(\d(x\d)?)?|sampler\w*|[Tt]exture(\d|Cube)\w*)$/;

const language = StreamLanguage.define(clike({
  name: 'shader',
  keywords: Object.fromEntries(KEYWORDS.split(/\s+/).map((word) => [word, true])),
  types: ((word: string) => TYPE.test(word)) as unknown as Record<string, boolean>,
  hooks: { '#': (stream: { match(pattern: RegExp): unknown }) => (stream.match(/\s*\w+/) ? 'meta' : null) },
}));

function viewIn(parent: HTMLElement, label: string, extensions: Extension[]): EditorView {
  return new EditorView({ parent, extensions: [lineNumbers(), language, oneDark, EditorView.contentAttributes.of({ 'aria-label': label }), extensions] });
}

export function makeEditor(parent: HTMLElement, onChange: () => void): EditorView {
  return viewIn(parent, 'Source', [
    history(), bracketMatching(), lintGutter(), indentUnit.of('    '), keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
    EditorView.updateListener.of((update) => update.docChanged && onChange()),
  ]);
}

export function makeViewer(parent: HTMLElement): EditorView {
  return viewIn(parent, 'Generated code', [EditorState.readOnly.of(true)]);
}

export function setText(view: EditorView, text: string): void {
  const { scrollTop } = view.scrollDOM;
  if (text !== view.state.doc.toString()) view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
  view.scrollDOM.scrollTop = scrollTop;
}

/** The compiler counts bytes, and the editor counts UTF-16. */
export function rangeOf({ state: { doc } }: EditorView, { line = 1, column = 1, beginColumn = column, endColumn = column + 1 }: Position): { from: number; to: number } {
  const { from, text } = doc.line(Math.min(line, doc.lines));
  const offsetOf = (byte: number): number => from + new TextDecoder().decode(new TextEncoder().encode(text).subarray(0, byte - 1)).length;
  return { from: offsetOf(beginColumn), to: offsetOf(endColumn) };
}

export function messageOf({ message, notes = [] }: Diagnostic): string {
  return [message, ...notes.filter((note) => !note.position.line).map((note) => note.message)].join('\n');
}

export function markProblems(view: EditorView, diagnostics: Diagnostic[]): void {
  view.dispatch(setDiagnostics(view.state, diagnostics.map((each) => ({ ...rangeOf(view, each.position), severity: each.severity, message: messageOf(each) }))));
}
