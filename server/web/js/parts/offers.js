// A challenge or the offer of a rematch, and the answers to it.

import { ask } from "../connection.js";
import { isChallenge, store } from "../store.js";
import { seatName, termsText } from "../words.js";
import { button, linkButton } from "./controls.js";

/** @import { Offer } from "../store.js" */

/** @param {Offer} offer */
export function offerText(offer) {
  if (!isChallenge(offer)) return `${offer.name} offers a rematch.`;
  const terms = offer.clock ? termsText(offer) : `${termsText(offer)} · no clock`;
  return `${offer.name} challenges you: ${terms} · ${seatName(offer.seats[0])} starts.`;
}

/** @param {Offer} offer */
export function offerButtons({ game }) {
  const decline = () =>
    ask({ type: "resign", game }, ["ended", "state"]).finally(() => store.offers.delete(game));
  return [linkButton("Accept", game, { primary: true }), button("Decline", decline)];
}
