// A screenshot with some elements outlined and numbered, and with values covered.
import type { Page } from 'playwright-core';
import { locatorOf } from '../locator.js';

export interface Picture {
  outlines: { label: string; selector: string[] }[];
  covers: string[][];
}

interface Mark {
  label: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

const MARGIN = 60;
const TALLEST = 4000;

export async function take(page: Page, { outlines, covers }: Picture, timeout: number): Promise<Buffer> {
  const [view, ...boxes] = await Promise.all([
    page.evaluate(() => ({ x: scrollX, y: scrollY, width: innerWidth, height: innerHeight })),
    ...outlines.map(({ selector }) => locatorOf(page, selector).boundingBox({ timeout }).catch(nothing)),
  ]);
  const marks = outlines.flatMap(({ label }, at) => {
    const box = boxes[at];
    return box ? { ...box, label } : [];
  });
  // The view grows to take in candidates above and below it.
  const top = Math.max(-view.y, Math.min(0, ...marks.map(({ y }) => (y < 0 ? y - MARGIN : 0))));
  const bottom = Math.max(
    ...marks.map(({ y, height }) => (y + height > view.height ? y + height + MARGIN : 0)),
    view.height,
  );
  const clip = { ...view, y: view.y + top, height: Math.min(bottom - top, TALLEST) };
  const shot = await page.screenshot({
    ...(clip.height > view.height && { fullPage: true, clip }),
    mask: covers.map((selector) => locatorOf(page, selector)),
    maskColor: '#59636e',
    scale: 'css',
    caret: 'initial',
    timeout,
  });
  if (!marks.length) return shot;
  const placed = marks.map((mark) => ({ ...mark, y: mark.y - top }));
  return Buffer.from(await page.evaluate(draw, { png: shot.toString('base64'), marks: placed }), 'base64');
}

function nothing(): null {
  return null;
}

/** Runs in the page, on a canvas that is no part of its document. */
async function draw({ png, marks }: { png: string; marks: Mark[] }): Promise<string> {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
  const canvas = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.drawImage(image, 0, 0);
  Object.assign(pen, { font: 'bold 13px sans-serif', lineWidth: 3, strokeStyle: '#e6007e' });
  for (const { x, y, width, height } of marks) pen.strokeRect(x - 2, y - 2, width + 4, height + 4);
  for (const { label, x, y, width } of marks) {
    const room = pen.measureText(label).width + 10;
    const left = x + width + 3 + room <= image.width ? x + width + 3 : Math.max(0, x - 3 - room);
    pen.fillStyle = '#e6007e';
    pen.fillRect(left, Math.max(0, y - 3), room, 19);
    pen.fillStyle = '#fff';
    pen.fillText(label, left + 5, Math.max(0, y - 3) + 14);
  }
  return canvas.toDataURL('image/png').replace(/^.*,/, '');
}
