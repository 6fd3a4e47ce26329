// What the server offers beyond the Language Server Protocol. docs/editors.md describes it.
import { NotificationType, RequestType, type Position, type Range, type TextDocumentIdentifier } from 'vscode-languageclient/node';

interface About {
  textDocument: TextDocumentIdentifier;
}

export interface KeywordSet {
  /** "_" stands for none. */
  keywords: string[];
  selected: string;
}

export const variants = new RequestType<About, { sets: KeywordSet[] }, void>('shaderlabc/variants');
export const selectVariant = new RequestType<About & { keywords: string[] }, null, void>('shaderlabc/selectVariant');
export const generatedCode = new RequestType<About & { target: string; position?: Position }, { text: string }, void>('shaderlabc/generatedCode');
export const expand = new RequestType<About, { text: string }, void>('shaderlabc/expand');
export const inactiveRegions = new NotificationType<About & { regions: Range[] }>('shaderlabc/inactiveRegions');
