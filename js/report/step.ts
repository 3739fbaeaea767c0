// Shows a call as one step of the running Playwright test, with the evidence of its failure.
import type { TestInfo } from '@playwright/test';
import type { Page } from 'playwright-core';
import { within } from '../timing.js';
import type { CallSite } from './call-site.js';
import { type Picture, take } from './picture.js';
import { runningTest } from './test-runner.js';

export interface Explanation {
  evidence: unknown;
  picture: Picture | null;
}

export interface Reported {
  site: CallSite;
  title(): string;
  explain(error: unknown): Promise<Explanation>;
  page(): Page;
}

const PICTURE_MS = 3000;

export function inStep<T>(call: Reported, work: () => Promise<T>): Promise<T> {
  const running = runningTest();
  if (!running) return work();
  const body = async (): Promise<T> => {
    try {
      return await work();
    } catch (error) {
      // The call's own error matters more than any in describing it.
      await attach(running.info, call, error).catch(() => {});
      throw error;
    }
  };
  return running.test.step(call.title(), body, { location: call.site.location });
}

async function attach(info: TestInfo, call: Reported, error: unknown): Promise<void> {
  const { evidence, picture } = await call.explain(error);
  await info.attach('jev-evidence', { body: JSON.stringify(evidence, null, 2), contentType: 'application/json' });
  const body = picture && (await within(PICTURE_MS, take(call.page(), picture, PICTURE_MS)));
  if (body) await info.attach('jev-screenshot', { body, contentType: 'image/png' });
}
