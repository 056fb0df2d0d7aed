// One of a lab run's workers: its leader, or a helper.

import { startPython, waitFor } from "./python.js";

const NO_NEWS = JSON.stringify({ died: false, stop: false, ready: 0, results: [] });

let crew;

async function act({ parts, call, size, mailbox, ticket, batch }) {
  if (batch) return { result: [ticket, crew.fight(batch)] };
  crew = (await startPython(parts)).pyimport("prizecrew.site.lab_crew");
  if (!call) return { ready: !crew.enlist() };
  const mail = (seconds) => (mailbox ? waitFor(`mail?box=${mailbox}&wait=${seconds}`, "text") : NO_NEWS);
  return { outcome: crew.lead(call, size, (message) => postMessage(JSON.parse(message)), mail) };
}

self.onmessage = ({ data }) =>
  act(data).then(postMessage, (error) => {
    console.error(error);
    postMessage({ died: true });
  });
