#!/usr/bin/env node
// The command line. The program runs in a worker, which can have a deep stack and can wait for input.
import { readFileSync } from 'node:fs';
import { isMainThread, MessageChannel, parentPort, receiveMessageOnPort, Worker, workerData, type MessagePort } from 'node:worker_threads';

import { Exit, Instance, systemError } from './host.js';
import { NodeSystem } from './node_system.js';

interface Job {
  words: string[];
  /** Carries each part of standard input, and then null. */
  input: MessagePort;
  /** Counts those messages. */
  arrivals: Int32Array;
}

const FAULT = 2;

function startWorker(): void {
  const { port1: sender, port2: input } = new MessageChannel();
  const job: Job = { words: process.argv.slice(2), input, arrivals: new Int32Array(new SharedArrayBuffer(4)) };
  const worker = new Worker(new URL(import.meta.url), { workerData: job, transferList: [input], resourceLimits: { stackSizeMb: 64 } });
  const send = (part: Buffer | null): void => {
    sender.postMessage(part);
    Atomics.add(job.arrivals, 0, 1);
    Atomics.notify(job.arrivals, 0);
  };
  // Only a command that asks may take standard input away from a shell's loop.
  worker.once('message', () => process.stdin.on('data', send).on('end', () => send(null)));
  worker.on('error', (error) => {
    process.stderr.write(`shaderlabc: error: ${error.message}\n`);
    process.exit(FAULT);
  });
  worker.on('exit', (status) => process.exit(status));
}

async function runProgram({ words, input, arrivals }: Job): Promise<void> {
  let taken = 0;
  let hasAsked = false;
  const readInput = (milliseconds: number): Uint8Array => {
    if (!hasAsked) parentPort?.postMessage('input');
    hasAsked = true;
    if (Atomics.wait(arrivals, 0, taken, milliseconds) === 'timed-out') return new Uint8Array();
    const part = receiveMessageOnPort(input)?.message as Uint8Array | null | undefined;
    if (!part) throw systemError('EPIPE');
    taken += 1;
    return part;
  };
  const module = await WebAssembly.compile(readFileSync(new URL('./shaderlabc.wasm', import.meta.url)));
  const program = await Instance.start(module, new NodeSystem(words, readInput));
  try {
    program.call('_start');
  } catch (error) {
    if (!(error instanceof Exit)) throw error;
    process.exit(error.status);
  }
}

if (isMainThread) startWorker();
else await runProgram(workerData as Job);
