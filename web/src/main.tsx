import { render } from "preact";
import { keepAddress } from "./state/address";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/answer.css";
import "./styles/panel.css";
import "./styles/dialogs.css";
import "./styles/print.css";
import { App } from "./ui/App";
import { attachShortcuts } from "./ui/shortcuts";

keepAddress();
attachShortcuts();
render(<App />, document.getElementById("app") ?? document.body);
