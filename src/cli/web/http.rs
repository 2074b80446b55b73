//! Answers one request on each connection: with a file of the site, or by making the connection a WebSocket.

use std::io::{self, Read, Write};
use std::net::{IpAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::{Request, create_response, write_response};
use tungstenite::http::uri::Authority;
use tungstenite::http::{Response, StatusCode, header};

use super::Site;

/// The page asks for this file to learn whether it came from a host. The site's own says that it did not.
const GAME_FILE: &str = "/game.json";

/// The path of the WebSocket.
const GAME_SOCKET: &str = "/game";

/// Each has a thread. A browser opens up to six, so this is room for a full game that arrives at once.
const MAX_CONNECTIONS: usize = 400;

/// The longest request, in bytes.
const MAX_REQUEST: usize = 16 << 10;

/// How long a request may take to arrive, and how long an answer may be left unread.
const TIMEOUT: Duration = Duration::from_secs(10);

/// How long to wait when no more connections can be taken.
const BACK_OFF: Duration = Duration::from_millis(50);

pub struct Server {
    pub site: Site,
    pub has_password: bool,
    /// Takes each connection that has become a WebSocket.
    pub arrive: Sender<TcpStream>,
}

impl Server {
    pub fn run(self, listener: &TcpListener) {
        let shared = Arc::new(self);
        loop {
            // Each thread holds one reference.
            let has_room = Arc::strong_count(&shared) <= MAX_CONNECTIONS;
            let Some(Ok((stream, _))) = has_room.then(|| listener.accept()) else {
                thread::sleep(BACK_OFF);
                continue;
            };
            let server = Arc::clone(&shared);
            // A connection that fails is closed, and the browser says so.
            thread::Builder::new().spawn(move || server.answer(stream)).ok();
        }
    }

    fn answer(&self, stream: TcpStream) -> tungstenite::Result<()> {
        stream.set_write_timeout(Some(TIMEOUT))?;
        let Some(request) = read_request(&stream)? else { return refuse(&stream, StatusCode::BAD_REQUEST) };
        match request.uri().path() {
            GAME_FILE => {
                let game = serde_json::json!({ "hosted": true, "password": self.has_password });
                reply(&stream, StatusCode::OK, "application/json", game.to_string().as_bytes())
            }
            GAME_SOCKET if !is_from_own_page(&request, self.has_password) => refuse(&stream, StatusCode::FORBIDDEN),
            GAME_SOCKET => {
                let Ok(response) = create_response(&request) else { return refuse(&stream, StatusCode::BAD_REQUEST) };
                send(&stream, &response, &[])?;
                self.arrive.send(stream).ok();
                Ok(())
            }
            path => match self.site.get(path) {
                Some((media_type, bytes)) => reply(&stream, StatusCode::OK, media_type, bytes),
                None => refuse(&stream, StatusCode::NOT_FOUND),
            },
        }
    }
}

/// `None` for anything but a GET of HTTP/1.1 that is not too long.
fn read_request(mut stream: &TcpStream) -> io::Result<Option<Request>> {
    let (start, mut buffer, mut length) = (Instant::now(), [0; MAX_REQUEST], 0);
    loop {
        // A timeout of zero is an error, which ends a request that trickles in.
        stream.set_read_timeout(Some(TIMEOUT.saturating_sub(start.elapsed())))?;
        let read = stream.read(&mut buffer[length..])?;
        length += read;
        match Request::try_parse(&buffer[..length]) {
            Ok(Some((_, request))) => return Ok(Some(request)),
            Ok(None) if read > 0 && length < MAX_REQUEST => {}
            _ => return Ok(None),
        }
    }
}

/// Any page that a browser shows can open a WebSocket to any address, but the browser says where that page is from.
///
/// A stranger can also point a domain name of its own at this machine (DNS rebinding). So where no password guards the
/// game, the host must have been dialled by a number or as `localhost`.
fn is_from_own_page(request: &Request, has_password: bool) -> bool {
    let text = |name| request.headers().get(name).and_then(|value| value.to_str().ok());
    let Some(dialled) = text(header::HOST).and_then(|host| host.parse::<Authority>().ok()) else { return false };
    let is_own =
        text(header::ORIGIN).and_then(|origin| origin.split_once("://")).is_some_and(|(_, from)| dialled == from);
    let is_number = dialled.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    is_own && (has_password || is_number || dialled.host() == "localhost")
}

fn refuse(stream: &TcpStream, status: StatusCode) -> tungstenite::Result<()> {
    reply(stream, status, "text/plain", status.to_string().as_bytes())
}

fn reply(stream: &TcpStream, status: StatusCode, media_type: &str, body: &[u8]) -> tungstenite::Result<()> {
    let response = Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, media_type)
        .header(header::CONTENT_LENGTH, body.len())
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        // The next host at this address may be of another release.
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::CONNECTION, "close");
    send(stream, &response.body(())?, body)
}

fn send(stream: &TcpStream, response: &Response<()>, body: &[u8]) -> tungstenite::Result<()> {
    let mut writer = io::BufWriter::new(stream);
    write_response(&mut writer, response)?;
    writer.write_all(body)?;
    Ok(writer.flush()?)
}
