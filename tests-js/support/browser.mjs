import { findBrowser } from '@tontoko/jev-browser';

/** The browser that the product would launch, able to resolve loopback names only. */
export function launchOptions(type) {
  return {
    executablePath: findBrowser(type),
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost', '--site-per-process'],
  };
}
