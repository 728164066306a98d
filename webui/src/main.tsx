import { render } from "preact";
import { signInFromAddress } from "./api/client";
import { stayConnected } from "./api/live";
import { App } from "./app";
import { applyTheme } from "./components/theme";
import { dropSecondClicks, dropSecondPresses } from "./second_clicks";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/health.css";
import "./styles/charts.css";
import "./styles/keyboard.css";
import "./styles/hands_on.css";
import "./styles/checkup.css";
import "./styles/fix.css";
import "./styles/groups.css";
import "./styles/small_screens.css";

applyTheme();
const isLinkGood = await signInFromAddress();
stayConnected();
// A sign-in link pasted into an open tab changes only the fragment.
addEventListener("hashchange", () => location.hash.startsWith("#code=") && location.reload());

dropSecondClicks();
dropSecondPresses();

const root = document.getElementById("app");
if (root) render(<App isLinkGood={isLinkGood} />, root);
