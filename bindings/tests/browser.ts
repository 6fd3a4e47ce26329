// Headless Chromium, a server for it, and the pictures of `render` to hold its own against.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { PNG } from 'pngjs';

const TYPES: Record<string, string | undefined> = { '.html': 'text/html', '.js': 'text/javascript', '.png': 'image/png' };

export interface Session {
  folder: string;
  page: Page;
  address: string;
  /** What the page has logged as a warning or an error. */
  complaints: string[];
}

/** Serves a new temporary folder to a new browser, for as long as `use` takes. */
export async function withBrowser(use: (session: Session) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'shaderlabc-test-'));
  const server = createServer((request, response) => {
    const path = join(folder, decodeURI(new URL(request.url ?? '', 'http://localhost').pathname));
    response.writeHead(existsSync(path) ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' });
    response.end(existsSync(path) ? readFileSync(path) : '');
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    const complaints: string[] = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => {
      if (['warning', 'error'].includes(message.type()) && !message.text().includes('GPU stall')) complaints.push(message.text());
    });
    await use({ folder, page, complaints, address: `http://127.0.0.1:${(server.address() as AddressInfo).port}` });
  } finally {
    await browser.close();
    server.close();
    rmSync(folder, { recursive: true });
  }
}

export function shaderlabc(folder: string, ...words: string[]): void {
  execFileSync(resolve(process.env.SHADERLABC ?? ''), words, { cwd: folder, stdio: 'pipe' });
}

export async function pictureOn(page: Page): Promise<PNG> {
  const address = await page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame += 1) await new Promise(requestAnimationFrame);
    return document.querySelector('canvas')?.toDataURL() ?? '';
  });
  return PNG.sync.read(Buffer.from(address.split(',')[1], 'base64'));
}

/** Draws `shader` in the playground's scene with `changes`, at the size of `picture`. */
export function renderLike(picture: PNG, folder: string, shader: string, words: string[], { lamp, fog, fill = true }: { lamp?: object; fog?: object; fill?: boolean } = {}): PNG {
  const scene = JSON.parse(readFileSync('playground/scene.json', 'utf8')) as { ambient: { reflection?: string }; lights: object[] };
  // The material reflects the ambient light, where `render` has a studio of its own.
  const even = new PNG({ width: 8, height: 4 });
  even.data.fill(Buffer.from([102, 102, 102, 255]));
  writeFileSync(join(folder, (scene.ambient.reflection = 'even.png')), PNG.sync.write(even));
  writeFileSync(join(folder, 'scene.json'), JSON.stringify({ ...scene, fog, lights: [...scene.lights.slice(0, fill ? 2 : 1), ...(lamp ? [lamp] : [])] }));
  shaderlabc(folder, 'render', shader, '-o', 'wanted.png', '--backend', 'gles', '--scene', 'scene.json', '--size', `${picture.width}x${picture.height}`, '--time', '2', ...words);
  return PNG.sync.read(readFileSync(join(folder, 'wanted.png')));
}

/** The share of the pixels that differ by more than 3 of 255. */
export function difference(picture: PNG, wanted: PNG): number {
  let differing = 0;
  for (let at = 0; at < picture.data.length; at += 4) {
    differing += Number([0, 1, 2, 3].some((channel) => Math.abs(picture.data[at + channel] - wanted.data[at + channel]) > 3));
  }
  return differing / (picture.width * picture.height);
}

export function assertAlike(picture: PNG, wanted: PNG, name: string): void {
  const share = difference(picture, wanted);
  if (process.env.PICTURES) for (const [ending, each] of Object.entries({ picture, wanted })) writeFileSync(join(process.env.PICTURES, `${name}.${ending}.png`), PNG.sync.write(each));
  console.log(`${name}: ${(100 * share).toFixed(2)}% of the pixels differ`);
  assert.ok(share <= 0.005, name);
}
