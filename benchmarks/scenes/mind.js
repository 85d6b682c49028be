require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify({ id: JSON.parse(line).id, value: 2 }));
});
