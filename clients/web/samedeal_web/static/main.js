import { ROUTES } from "./shell/routes.js";
import "./shell/preferences.js";
import { unlockSoundOnGestures } from "./play/sound.js";
import { keepOfflinePage } from "./shell/install.js";
import { showMasthead } from "./shell/masthead.js";
import { showConnectionNotices } from "./shell/notice.js";
import { deliverMoves } from "./shell/outbox.js";
import { startRouter } from "./shell/router.js";
import { server } from "./shell/server.js";
import { obeySummons } from "./shell/summons.js";
import { followUpgrades } from "./shell/upgrade.js";
import { byId } from "./ui/dom.js";

// `outdated.js` has run, and shows its notice to a browser that must not take a seat.
if (byId("outdated").hidden) {
  showMasthead();
  showConnectionNotices();
  unlockSoundOnGestures();
  deliverMoves();
  obeySummons();
  followUpgrades();
  keepOfflinePage();
  server.connect();
  startRouter(ROUTES);
}
