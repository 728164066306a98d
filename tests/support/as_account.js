// Does one thing on 127.0.0.1 under another user id, for the tests of shared computers.
//
//   as_account.js UID send PORT TEXT [FROM]   prints the answer to TEXT; FROM is "ipv6" or an address and port
//   as_account.js UID post PORT TEXT          closes its socket at once, without waiting for an answer
//   as_account.js UID listen PORT [HOST]      prints "listening" or why it cannot, and then all that it is sent
import { connect, createServer } from "node:net";

const [account, action, port, text, from] = process.argv.slice(2);
process.setgid(Number(account));
process.setuid(Number(account));

if (action === "listen") {
  createServer((socket) =>
    socket.on("data", (bytes) => {
      process.stdout.write(bytes);
      socket.write("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n");
    }),
  )
    .on("error", (error) => console.log(error.code))
    .listen(Number(port), text ?? "127.0.0.1", () => console.log("listening"));
} else {
  const [localAddress, localPort] = from?.includes(":") ? from.split(":") : [];
  const socket = connect({
    host: from === "ipv6" ? "::ffff:127.0.0.1" : "127.0.0.1",
    port: Number(port),
    localAddress,
    localPort: localPort && Number(localPort),
  });
  socket.write(text, () => action === "post" && socket.destroy());
  socket.pipe(process.stdout);
}
