import type { Manifest } from '../manifest.js';

const shown = new Set<string>();

/** Listeners take the place of the console. */
export const warningListeners = new Set<(message: string) => void>();

export function warnOnce(manifest: Manifest, message: string): void {
  for (const listener of warningListeners) listener(message);
  const text = `shaderlabc: ${manifest.name}: ${message}`;
  if (warningListeners.size === 0 && !shown.has(text)) console.warn(text);
  shown.add(text);
}
