// A control for each property of a shader.
import * as THREE from 'three';

import type { Property } from '../npm/src/manifest.js';
import type { Value } from '../npm/src/three/index.js';
import { keywordsByValue } from '../npm/src/three/variants.js';
import { make } from './dom.js';

type Setter = (value: Value) => void;

function numberBox(value: number, set: (value: number) => void, step = 'any'): HTMLInputElement {
  const box = make('input', { type: 'number', step, value: String(value), oninput: () => Number.isFinite(box.valueAsNumber) && set(box.valueAsNumber) });
  return box;
}

function slider(value: number, [min, max]: [number, number], set: Setter): HTMLElement[] {
  const range = make('input', { type: 'range', min: String(min), max: String(max), step: 'any', value: String(value) });
  const box = numberBox(value, (number) => set((range.valueAsNumber = number)));
  range.oninput = () => set((box.valueAsNumber = Number(range.valueAsNumber.toPrecision(3))));
  return [range, box];
}

function colorPicker(value: number[], set: Setter): HTMLElement {
  const hex = value.slice(0, 3).map((channel) => Math.round(255 * THREE.MathUtils.clamp(channel, 0, 1)).toString(16).padStart(2, '0'));
  const picker = make('input', { type: 'color', value: `#${hex.join('')}` });
  picker.oninput = () => set([...[1, 3, 5].map((at) => parseInt(picker.value.slice(at, at + 2), 16) / 255), value[3]]);
  return picker;
}

function imagePicker(set: Setter): HTMLElement {
  const name = make('span', { textContent: 'Choose an image…' });
  const input = make('input', { type: 'file', accept: 'image/*' });
  input.onchange = async () => {
    const file = input.files?.item(0);
    if (!file) return;
    const texture = await new THREE.TextureLoader().loadAsync(URL.createObjectURL(file)).catch(() => undefined);
    name.textContent = texture ? file.name : 'That is no image';
    if (texture) set(Object.assign(texture, { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, minFilter: THREE.LinearMipmapNearestFilter }));
  };
  return make('label', { className: 'button' }, name, input);
}

function inputsFor(property: Property, value: Value, set: Setter): HTMLElement[] {
  const numbers = Array.isArray(value) ? [...(value as number[])] : [Number(value)];
  const keywords = keywordsByValue(property);
  if (keywords.includes(undefined)) {
    const box = make('input', { type: 'checkbox', checked: numbers[0] !== 0, oninput: () => set(Number(box.checked)) });
    return [box];
  }
  if (keywords.length > 0) {
    const words = property.attributes?.find(({ name }) => name.endsWith('KeywordEnum'))?.arguments ?? [];
    const menu = make('select', { oninput: () => set(menu.selectedIndex) }, ...words.map((word) => new Option(word)));
    menu.selectedIndex = numbers[0];
    return [menu];
  }
  switch (property.type) {
    case 'Texture': return property.dimension === '2D' ? [imagePicker(set)] : [make('span', { textContent: 'grey' })];
    case 'Color': return [colorPicker(numbers, set)];
    case 'Range': return slider(numbers[0], property.range ?? [0, 1], set);
    case 'Vector': return numbers.map((number, index) => numberBox(number, (changed) => set(Object.assign(numbers, { [index]: changed }))));
    case 'Integer': return [numberBox(numbers[0], set, '1')];
    case 'Float': return [numberBox(numbers[0], set)];
  }
}

export function controlFor(property: Property, value: Value | undefined, set: Setter): HTMLElement {
  const label = property.label || property.name;
  const inputs = inputsFor(property, value ?? property.default, set);
  for (const input of inputs) input.ariaLabel = label;
  const control = make('div', { className: 'control', title: property.name }, make('span', { textContent: label }), make('div', {}, ...inputs));
  control.hidden = property.attributes?.some(({ name }) => name === 'HideInInspector') ?? false;
  return control;
}
