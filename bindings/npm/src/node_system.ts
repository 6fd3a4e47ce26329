// The disk and the process, as Node has them.
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { isatty } from 'node:tty';

import { codeOf, EntryKind, OpenMode, systemError, type Status, type System } from './host.js';

function kindOf(entry: fs.Stats | fs.Dirent): number {
  if (entry.isFile()) return EntryKind.File;
  if (entry.isDirectory()) return EntryKind.Folder;
  return entry.isSymbolicLink() ? EntryKind.Link : EntryKind.Other;
}

function isRunning(id: number): boolean {
  try {
    return process.kill(id, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Node cannot lock a file, so a lock names its holder. One that stays empty is another program's, or a wreck. */
function isAbandoned(lock: string): boolean {
  const holder = fs.readFileSync(lock, 'utf8');
  return holder === '' ? Date.now() - fs.statSync(lock).mtimeMs > 60_000 : !isRunning(Number(holder));
}

export class NodeSystem implements System {
  readonly arguments: string[];
  readonly environment = Object.entries(process.env).map(([name, value]) => `${name}=${value ?? ''}`);

  constructor(words: string[] = [], readonly readInput: (milliseconds: number) => Uint8Array = () => new Uint8Array()) {
    this.arguments = ['shaderlabc', ...words];
  }

  status(path: string, followsLinks: boolean): Status {
    // Most paths that the compiler tries are not there, and Node's own errors are slow to make.
    const status = (followsLinks ? fs.statSync : fs.lstatSync)(path, { throwIfNoEntry: false });
    if (!status) throw systemError('ENOENT');
    return [kindOf(status), status.size, status.mtimeMs, status.ctimeMs, status.dev, status.ino];
  }

  list(folder: string): [string, number][] {
    return fs.readdirSync(folder, { withFileTypes: true }).map((entry) => [entry.name, kindOf(entry)]);
  }

  open(path: string, mode: number): number {
    const flags = ['r', fs.constants.O_RDONLY | fs.constants.O_NONBLOCK, 'wx', 'w', 'ax+'][mode];
    const handle = fs.openSync(path, flags, mode === OpenMode.Temporary ? 0o600 : 0o666);
    if (mode === OpenMode.Temporary) fs.unlinkSync(path);
    return handle;
  }

  size(handle: number): number {
    const status = fs.fstatSync(handle);
    return status.isFile() ? status.size : 0;
  }

  read(handle: number, bytes: Uint8Array, offset: number | null): number {
    return fs.readSync(handle, bytes, 0, bytes.length, offset);
  }

  write(handle: number, bytes: Uint8Array): number {
    try {
      return fs.writeSync(handle, bytes);
    } catch (error) {
      // Node sets pipes not to block.
      if (codeOf(error) !== 'EAGAIN') throw error;
      this.sleep(1);
      return 0;
    }
  }

  move(from: string, to: string): void {
    try {
      fs.renameSync(from, to);
    } catch (error) {
      // Windows denies access where other systems say that a folder is in the way.
      throw codeOf(error) === 'EPERM' && fs.statSync(to).isDirectory() ? systemError('EEXIST') : error;
    }
  }

  lock(path: string): void {
    try {
      fs.writeFileSync(path, String(process.pid), { flag: 'wx' });
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
      if (isAbandoned(path)) fs.rmSync(path, { force: true });
      throw systemError('EBUSY');
    }
  }

  checkAccess(path: string, writes: boolean): void {
    fs.accessSync(path, writes ? fs.constants.W_OK : fs.constants.R_OK);
  }

  sleep(milliseconds: number): void {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
  }

  readonly followLinks = (path: string): string => fs.realpathSync(path);
  readonly close = fs.closeSync;
  readonly makeFolder = (path: string): void => fs.mkdirSync(path);
  readonly removeFile = fs.unlinkSync;
  readonly removeFolder = (path: string): void => fs.rmdirSync(path);
  readonly touch = (path: string): void => fs.utimesSync(path, new Date(), new Date());
  readonly workingFolder = (): string => process.cwd();
  readonly temporaryFolder = tmpdir;
  readonly errorIsTerminal = (): boolean => isatty(2);
}
