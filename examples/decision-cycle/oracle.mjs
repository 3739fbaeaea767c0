// Checks the outcome by other means than the cycle used: element ids, and what the site itself knows.
import { INVOICE } from './site.mjs';

export async function check({ page, site, email, copied }) {
  const typed = (id) => page.locator(id).inputValue();
  return {
    payableEmailFilled: (await typed('#payable')) === email,
    deliveryContactUntouched: (await typed('#delivery')) === INVOICE.deliveryEmail,
    nothingSubmitted: site.submissions === 0,
    amountDueCopied: copied === INVOICE.due,
  };
}
