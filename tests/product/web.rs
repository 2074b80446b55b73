//! `surefoot host --web`, over loopback and with no browser. `web/tests` has the real site in Chromium.

use std::fs;
use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use surefoot::net::{Client, JoinError, JoinOptions, Progress, Transport};
use surefoot::sim::Input;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::network::Hosting;
use crate::support::{Folder, ROOM};

/// No read of a test waits for longer.
const PATIENCE: Duration = Duration::from_secs(30);

fn host(flags: &str) -> (Hosting, Folder) {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("site/more")).unwrap();
    folder
        .write("site/index.html", "page")
        .write("site/surefoot.wasm.gzip", "program")
        .write("site/more/a b.js", "script");
    folder.write("site/.marks", "secret").write("marks.csv", "secret").write("room.toml", ROOM);
    #[cfg(unix)]
    for (target, link) in [("marks.csv", "site/link"), ("", "site/up")] {
        std::os::unix::fs::symlink(folder.path(target), folder.path(link)).unwrap();
    }
    (Hosting::in_folder(&folder, &format!("room.toml --web site --seconds 120 {flags}")), folder)
}

fn dial(host: &Hosting) -> TcpStream {
    let stream = TcpStream::connect(&host.address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

fn ask(host: &Hosting, request: &str) -> String {
    let (mut stream, mut answer) = (dial(host), String::new());
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

fn get(host: &Hosting, path: &str) -> String {
    ask(host, &format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n"))
}

/// The WebSocket of a page from `origin` that has dialled the host by the name `dialled`.
fn open_socket(host: &Hosting, dialled: &str, origin: &str) -> Option<WebSocket<TcpStream>> {
    let mut request = format!("ws://{dialled}/game").into_client_request().unwrap();
    request.headers_mut().insert("Origin", origin.parse().unwrap());
    tungstenite::client(request, dial(host)).ok().map(|(socket, _)| socket)
}

struct Line(WebSocket<TcpStream>, SocketAddr);

impl Transport for Line {
    fn send(&mut self, _: SocketAddr, packet: &[u8]) {
        self.0.send(Message::binary(packet.to_vec())).ok();
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        Some((self.1, self.0.read().ok()?.into_data().into()))
    }
}

fn browser(host: &Hosting, name: &str, password: &str) -> Client {
    let socket = open_socket(host, &host.address, &format!("http://{}", host.address)).unwrap();
    socket.get_ref().set_nonblocking(true).unwrap();
    let (address, mut options) = (host.address.parse().unwrap(), JoinOptions::named(name));
    options.password = password.into();
    Client::new(Line(socket, address), address, options)
}

/// Walks all `clients` forward until `is_done` holds for each.
fn play(clients: &mut [Client], is_done: impl Fn(&Client) -> bool) -> Result<(), JoinError> {
    let step = Duration::from_millis(5);
    for _ in 0..PATIENCE.as_millis() / step.as_millis() {
        std::thread::sleep(step);
        clients
            .iter_mut()
            .try_for_each(|client| client.update(step, |_| Input::walking([0.0, 0.0, -1.0])).map(drop))?;
        if clients.iter().all(&is_done) {
            return Ok(());
        }
    }
    panic!("it never happened: {clients:?}");
}

#[test]
fn the_host_serves_its_site_and_nothing_else() {
    let (host, folder) = host("");
    let page = get(&host, "/?scene=cliff");
    assert!(page.starts_with("HTTP/1.1 200") && page.contains("text/html") && page.ends_with("\r\n\r\npage"), "{page}");
    assert!(get(&host, "/more/a%20b.js").ends_with("script"));
    assert!(get(&host, "/game.json").contains("\"password\":false"));

    let from_the_root = folder.path("marks.csv").display().to_string().replace(['\\', ' '], "/");
    let outside =
        ["/../marks.csv", "/%2e%2e/marks.csv", "/..%5cmarks.csv", "/more/../../marks.csv", "/.marks", "/link"];
    for path in outside.into_iter().chain(["/up/marks.csv", "/more/", "/%ff", &format!("/{from_the_root}")]) {
        let answer = get(&host, path);
        assert!(answer.starts_with("HTTP/1.1 404") && !answer.contains("secret"), "{path}: {answer}");
    }
    for request in
        ["PUT /index.html HTTP/1.1\r\n\r\n", "\0\x01\x02", &"GET /".chars().chain(['a'; 16379]).collect::<String>()]
    {
        assert!(ask(&host, request).starts_with("HTTP/1.1 400"));
    }
}

#[test]
fn a_folder_that_is_no_site_is_not_served() {
    let folder = Folder::new();
    folder.write("index.html", "my own page");
    folder.run("host --listen 127.0.0.1:0 --web .").assert_refused(&["not a site", "surefoot.wasm.gzip", "web/build"]);
    folder.run("host --listen 127.0.0.1:0 --web nowhere").assert_refused(&["nowhere", "index.html"]);
}

#[test]
fn a_page_from_elsewhere_gets_no_socket() {
    let ((open, _a), (guarded, _b)) = (host(""), host("--password sesame"));
    // Only the names in the headers differ: every connection goes to the test's own host.
    let cases = [
        ("localhost:9", "http://localhost:9", [true, true]),
        ("[::1]:9", "http://[::1]:9", [true, true]),
        ("localhost:9", "http://localhost:8", [false, false]),
        ("localhost:9", "https://elsewhere.example", [false, false]),
        ("localhost:9", "null", [false, false]),
        ("lab.example:9", "http://lab.example:9", [false, true]),
    ];
    for (dialled, origin, expected) in cases {
        assert_eq!([&open, &guarded].map(|host| open_socket(host, dialled, origin).is_some()), expected, "{origin}");
    }
}

#[test]
fn a_browser_plays_beside_a_desktop_and_needs_the_password() {
    let (host, _folder) = host("--password sesame");
    assert_eq!(play(&mut [browser(&host, "eve", "guess")], |_| false), Err(JoinError::WrongPassword));

    // Neither a connection that says nothing nor a message that is too long holds up the others.
    let (_silent, mut rude) = (dial(&host), open_socket(&host, "localhost", "http://localhost").unwrap());
    rude.send(Message::binary(vec![0; 5000])).unwrap();
    let is_silence = |error: &std::io::Error| matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut);
    assert!(!matches!(rude.read(), Err(tungstenite::Error::Io(error)) if is_silence(&error)), "it was not closed");

    let mut options = JoinOptions::named("bob");
    options.password = "sesame".into();
    let desktop = Client::connect(host.address.parse().unwrap(), options).unwrap();
    let sees_the_other_walk = |client: &Client| {
        let is_playing = matches!(client.progress(), Progress::Playing { .. });
        is_playing && client.picture().unwrap().latest.bodies.iter().any(|body| body.velocity.z < -0.5)
    };
    play(&mut [browser(&host, "ann", "sesame"), desktop], sees_the_other_walk).unwrap();
}
