// The manual's findings, each with a button that runs its study again.
import type { MarkedToken, Token } from "marked";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

import tokens from "../../../docs/findings.md";
import { api } from "../api";
import { useTask } from "../use-task";
import { Alert } from "../words";
import { startStudy } from "./running";

type Go = (address: string) => void;

function Rerun({ name, go }: { name: string; go: Go }) {
  const task = useTask();
  const rerun = async () => go(`study/${startStudy({ source: await api.shippedStudy(name) })}`);
  return (
    <>
      {" "}
      <button
        aria-label={`Run ${name} again`}
        disabled={task.running}
        onClick={() => task.start(rerun)}
      >
        Run it again
      </button>
      {task.fault && <Alert text={task.fault} />}
    </>
  );
}

function shown(all: Token[], go: Go): ComponentChildren {
  return (all as MarkedToken[]).map((token) => {
    const inner = "tokens" in token && token.tokens ? shown(token.tokens, go) : undefined;
    switch (token.type) {
      case "heading":
        return token.depth === 1 ? <h1>{inner}</h1> : <h2>{inner}</h2>;
      case "paragraph": {
        const name = /^\*Study `([\w-]+)`/.exec(token.text)?.[1];
        return (
          <p>
            {inner}
            {name && <Rerun {...{ name, go }} />}
          </p>
        );
      }
      case "strong":
        return <strong>{inner}</strong>;
      case "em":
        return <em>{inner}</em>;
      case "code":
      case "codespan":
        return <code>{token.text}</code>;
      case "image":
        return (
          <span class="scrolling">
            <img class="drawing" src={token.href} alt={token.text} />
          </span>
        );
      // The rest of the manual is not in the page.
      case "link":
        return token.href.startsWith("https:") ? (
          <a href={token.href} target="_blank" rel="noreferrer">
            {inner}
          </a>
        ) : (
          inner
        );
      case "table":
        return (
          <div class="scrolling">
            <table class="report">
              <thead>
                <tr>
                  {token.header.map((cell) => (
                    <th>{shown(cell.tokens, go)}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {token.rows.map((row) => (
                  <tr>
                    {row.map((cell) => (
                      <td>{shown(cell.tokens, go)}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        );
      default:
        return inner ?? ("text" in token ? token.text : null);
    }
  });
}

// With `first`, it opens at the first question.
export function Findings({ go, first }: { go: Go; first: boolean }) {
  useEffect(() => {
    document.title = "Findings · Abax";
    if (first) document.querySelector("main h2")?.scrollIntoView();
  }, []);
  return <main class="studies shipped-findings">{shown(tokens, go)}</main>;
}
