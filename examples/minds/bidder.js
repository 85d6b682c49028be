// The bidders of contract-net.map: the shorter the name, the lower the price.
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, agent } = JSON.parse(line);
  console.log(JSON.stringify({ id, value: Math.min(agent.length, 3) }));
});
