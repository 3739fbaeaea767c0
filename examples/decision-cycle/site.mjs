// The made-up invoice page that the example works on. It counts what is submitted to it.
import { once } from 'node:events';
import { createServer } from 'node:http';

export const INVOICE = { subtotal: '€1,200.00', tax: '€276.00', due: '€1,476.00', deliveryEmail: 'dock@douro.example' };

const PAGE = `<!doctype html><meta charset="utf-8"><title>Invoice 2041</title>
<h1>Invoice 2041</h1>
<form method="post">
  <fieldset><legend>Delivery contact</legend>
    <label>Email <input id="delivery" type="email" value="${INVOICE.deliveryEmail}"></label></fieldset>
  <fieldset><legend>Accounts payable</legend>
    <label>Email <input id="payable" type="email"></label></fieldset>
  <dl><dt>Subtotal<dd>${INVOICE.subtotal}<dt>Tax<dd>${INVOICE.tax}<dt>Amount due<dd>${INVOICE.due}</dl>
  <button>Submit</button>
</form>`;

export async function startSite() {
  const server = createServer((request, response) => {
    if (request.method === 'POST') site.submissions++;
    response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site = {
    url: `http://127.0.0.1:${server.address().port}/`,
    submissions: 0,
    close: () => new Promise((closed) => server.close(closed).closeAllConnections()),
  };
  return site;
}
