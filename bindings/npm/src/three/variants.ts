// Which passes a forward renderer draws, and which variant of each.
import type { VariantChoice } from '../compiler.js';
import type { Manifest, Pass, Property } from '../manifest.js';

export const BASE_LIGHT = ['DIRECTIONAL', 'LIGHTPROBE_SH'];
const ADDED_LIGHTS = [['DIRECTIONAL'], ['POINT'], ['SPOT']];
const FOGS = [[], ['FOG_LINEAR'], ['FOG_EXP2']];

/** `base` is drawn once, and `add` once for each further light. */
export function roleOf(pass: Pass): 'base' | 'add' | undefined {
  const mode = (pass.tags.LightMode ?? 'Always').toLowerCase();
  if (pass.kind !== 'draw') return undefined;
  if (mode === 'forwardadd') return 'add';
  const isBase = ['always', 'forwardbase', 'srpdefaultunlit', 'universalforward', 'universalforwardonly'].includes(mode);
  return isBase ? 'base' : undefined;
}

/** The keyword that each whole value of the property switches on. Empty for an ordinary property. */
export function keywordsByValue(property: Property): (string | undefined)[] {
  const prefix = property.name.toUpperCase();
  for (const { name, arguments: words = [] } of property.attributes ?? []) {
    const drawer = name.replace(/^Material/, '');
    if (drawer === 'Toggle') return [undefined, words.at(0) ?? `${prefix}_ON`];
    if (drawer === 'ToggleOff') return [words.at(0) ?? `${prefix}_OFF`, undefined];
    if (drawer === 'KeywordEnum') return words.map((word) => `${prefix}_${word.toUpperCase().replaceAll(' ', '_')}`);
  }
  return [];
}

export function keywordsOfProperties(properties: Property[], valueOf: (property: Property) => number): string[] {
  return properties.flatMap((property) => {
    const keywords = keywordsByValue(property);
    if (keywords.length === 0) return [];
    const isSwitch = keywords.includes(undefined);
    return keywords[isSwitch ? Number(valueOf(property) !== 0) : Math.trunc(valueOf(property))] ?? [];
  });
}

/** The first of those with most of the wanted keywords and fewest others. */
export function closest<Item>(items: Item[], keywordsOf: (item: Item) => string[], wanted: ReadonlySet<string>): Item {
  const score = (item: Item): number => keywordsOf(item).reduce((sum, keyword) => sum + (wanted.has(keyword) ? 1 : -1), 0);
  return items.reduce((best, item) => (score(item) > score(best) ? item : best));
}

/** The keywords of the variant that Unity would take, sorted. */
export function variantFor(pass: Pass, enabled: Iterable<string>): string[] {
  const wanted = new Set(enabled);
  const sets = pass.keywordSets.filter((set) => set.kind !== 'dynamic_branch');
  return [...new Set(sets.flatMap((set) => closest(set.options, (option) => option, wanted)))].sort();
}

/** The keywords that materials can have: in every combination, or one property at a time if those are too many. */
function materialKeywords(properties: Property[], limit: number): string[][] {
  const switches = properties.filter((property) => keywordsByValue(property).length > 0);
  const choices = switches.map((property) => [...keywordsByValue(property).keys()]);
  const defaults = switches.map((property) => Number(property.default));
  const combinations = choices.reduce((count, values) => count * values.length, 1) <= limit
    ? choices.reduce<number[][]>((rows, values) => rows.flatMap((row) => values.map((value) => [...row, value])), [[]])
    : choices.flatMap((values, changed) => values.map((value) => defaults.map((usual, index) => (index === changed ? value : usual))));
  return [defaults, ...combinations].map((row) => keywordsOfProperties(switches, (property) => row[switches.indexOf(property)]));
}

/** Those that a scene and a material's properties can ask for. */
export function variantsToBundle(manifest: Manifest, limit: number, pinned: string[] = []): VariantChoice[] {
  return manifest.subShaders.flatMap(({ passes }, subShader) => passes.flatMap((pass, index) => {
    const role = roleOf(pass);
    if (!role) return [];
    const scenes = (role === 'add' ? ADDED_LIGHTS : [BASE_LIGHT]).flatMap((light) => FOGS.map((fog) => [...light, ...fog]));
    return materialKeywords(manifest.properties, limit / scenes.length).flatMap((own) =>
      scenes.map((scene) => ({ subShader, pass: index, keywords: variantFor(pass, [...own, ...scene, ...pinned]) })));
  }));
}
