import { ROUTES } from "./shell/routes.js";
import "./shell/preferences.js";
import { showMasthead } from "./shell/masthead.js";
import { showConnectionNotices } from "./shell/notice.js";
import { startRouter } from "./shell/router.js";
import { server } from "./shell/server.js";
import { obeySummons } from "./shell/summons.js";

showMasthead();
showConnectionNotices();
obeySummons();
server.connect();
startRouter(ROUTES);
