use super::*;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;
use tempfile::TempDir;

const BODY: &str = "hello world";
const MODEL: ModelSpec = ModelSpec {
    owner: "owner",
    name: "greeter",
    commit: "abc",
    licence: "",
    purpose: "",
    weights_per_token: 0,
    folder: "",
    files: &FILES,
};
const FILES: [Pinned; 1] = [Pinned {
    name: "greeting",
    bytes: 11,
    sha256: "b94d27b9934d3e08a52e52d7da7dabfac484efe37a5380ee9088f7ace2efcde9",
}];

#[derive(Default)]
struct Recorder {
    notes: Mutex<Vec<String>>,
    progress: Mutex<Vec<(u64, u64)>>,
}

impl Observer for Recorder {
    fn note(&self, message: &str) {
        self.notes.lock().unwrap().push(message.into());
    }

    fn download(&self, done: u64, total: u64) {
        self.progress.lock().unwrap().push((done, total));
    }
}

/// A loopback hub that gives each reply once, in order, and an empty folder to download into.
struct Fixture {
    store: Store,
    recorder: &'static Recorder,
    requests: Arc<Mutex<Vec<String>>>,
    _home: TempDir,
}

fn reply(status: &str, body: &str) -> String {
    format!(
        "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

fn cut_short(body: &str) -> String {
    reply("200 OK", BODY).replace(BODY, body)
}

impl Fixture {
    fn new<const N: usize>(replies: [String; N]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let hub = format!("http://{}/mirror/", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let seen = requests.clone();
        thread::spawn(move || {
            for (reply, stream) in replies.iter().zip(listener.incoming()) {
                let mut stream = stream.unwrap();
                let head = BufReader::new(&stream)
                    .lines()
                    .map(Result::unwrap)
                    .take_while(|line| !line.is_empty());
                seen.lock()
                    .unwrap()
                    .push(head.collect::<Vec<_>>().join("\n"));
                stream.write_all(reply.as_bytes()).unwrap();
            }
        });
        let (home, recorder) = (
            TempDir::new().unwrap(),
            &*Box::leak(Box::<Recorder>::default()),
        );
        let store = Store {
            dir: home.path().join("model"),
            hub: Hub {
                token: None,
                first_pause: Duration::ZERO,
                ..Hub::new(Some(hub))
            },
            offline: None,
            observer: recorder,
        };
        Self {
            store,
            recorder,
            requests,
            _home: home,
        }
    }

    fn ensure(&self) -> Result<(), ErrorKind> {
        self.store
            .fetch(&MODEL)
            .map(drop)
            .map_err(|error| error.kind)
    }

    fn stored(&self) -> Option<String> {
        fs::read_to_string(self.store.dir.join("greeting")).ok()
    }

    fn store(&self, text: &str) {
        fs::create_dir_all(&self.store.dir).unwrap();
        fs::write(self.store.dir.join("greeting"), text).unwrap();
    }

    fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

#[test]
fn a_file_is_fetched_once_through_a_redirect() {
    let hub = Fixture::new([
        reply("302 Found\r\nLocation: /store", ""),
        reply("200 OK", BODY),
    ]);
    assert_eq!((hub.ensure(), hub.ensure()), (Ok(()), Ok(())));
    assert_eq!(hub.stored().unwrap(), BODY);
    assert!(hub.requests()[0].starts_with("GET /mirror/owner/greeter/resolve/abc/greeting "));
    assert_eq!(
        hub.recorder.progress.lock().unwrap().last(),
        Some(&(11, 11))
    );
}

#[test]
fn an_interrupted_download_installs_nothing_and_is_resumed() {
    let hub = Fixture::new([
        cut_short("hello"),
        reply("404 Not Found", ""),
        reply("206 Partial Content", " world"),
    ]);
    assert_eq!(
        (hub.ensure(), hub.stored()),
        (Err(ErrorKind::Unreachable), None)
    );
    assert_eq!((hub.ensure(), hub.stored()), (Ok(()), Some(BODY.into())));
    assert!(hub.requests()[2].contains("range: bytes=5-"));
}

#[test]
fn a_hub_that_ignores_ranges_sends_the_whole_file() {
    let hub = Fixture::new([cut_short("hello"), reply("200 OK", BODY)]);
    assert_eq!(hub.ensure(), Ok(()));
    assert_eq!(hub.stored().unwrap(), BODY);
}

#[test]
fn a_corrupt_beginning_is_not_kept() {
    let hub = Fixture::new([
        cut_short("jello"),
        reply("404 Not Found", ""),
        reply("206 Partial Content", " world"),
        reply("200 OK", BODY),
    ]);
    assert_eq!(
        (hub.ensure(), hub.ensure()),
        (Err(ErrorKind::Unreachable), Ok(()))
    );
    assert_eq!(hub.stored().unwrap(), BODY);
}

#[test]
fn wrong_bytes_are_refused_and_removed() {
    for body in ["jello world", "hello", "hello world, and more"] {
        let hub = Fixture::new([reply("200 OK", body)]);
        assert_eq!(hub.ensure(), Err(ErrorKind::BadReply));
        let left: Vec<_> = fs::read_dir(&hub.store.dir)
            .unwrap()
            .map(|entry| entry.unwrap().file_name())
            .collect();
        assert_eq!(left, [LOCK]);
    }
}

#[test]
fn a_silent_hub_is_given_up_on() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut hub = Fixture::new([]);
    hub.store.hub.mirror = Some(format!(
        "http://user:secret@{}",
        silent.local_addr().unwrap()
    ));
    hub.store.hub.stall_timeout = Duration::from_millis(50);
    let error = hub.store.fetch(&MODEL).unwrap_err();
    assert!(
        error.message.contains("nothing arrived") && !error.message.contains("secret"),
        "{error}"
    );
}

#[test]
fn concurrent_downloads_share_one_transfer() {
    let hub = Fixture::new([reply("200 OK", BODY)]);
    thread::scope(|scope| {
        let racers: Vec<_> = (0..8).map(|_| scope.spawn(|| hub.ensure())).collect();
        assert!(
            racers
                .into_iter()
                .all(|racer| racer.join().unwrap().is_ok())
        );
    });
    assert_eq!((hub.requests().len(), hub.stored()), (1, Some(BODY.into())));
}

#[test]
fn a_file_that_was_sound_and_is_now_damaged_is_replaced() {
    let hub = Fixture::new([reply("200 OK", BODY)]);
    hub.store(BODY);
    assert_eq!((hub.ensure(), hub.requests().len()), (Ok(()), 0));
    hub.store("hello");
    assert_eq!((hub.ensure(), hub.stored()), (Ok(()), Some(BODY.into())));
    assert!(hub.recorder.notes.lock().unwrap()[0].contains("damaged"));
}

#[test]
fn somebody_elses_file_is_left_alone() {
    let hub = Fixture::new([]);
    hub.store("other model");
    assert_eq!(
        (hub.ensure(), hub.stored()),
        (Err(ErrorKind::Io), Some("other model".into()))
    );
}

#[test]
fn offline_fetches_nothing() {
    let mut hub = Fixture::new([reply("200 OK", BODY)]);
    hub.store.offline = Some("--offline");
    assert_eq!(
        (hub.ensure(), hub.requests().len()),
        (Err(ErrorKind::OfflineMiss), 0)
    );
}

#[test]
fn passing_faults_are_retried_for_as_long_as_the_file_grows() {
    let busy = || reply("503 Service Unavailable", "");
    let limited = reply("429 Too Many Requests\r\nRetry-After: 0", "");
    let rest = reply("206 Partial Content", " world");
    let hub = Fixture::new([busy(), limited, busy(), cut_short("hello"), busy(), rest]);
    assert_eq!((hub.ensure(), hub.stored()), (Ok(()), Some(BODY.into())));
}

#[test]
fn a_lasting_fault_or_a_long_wait_is_not_retried() {
    for status in [
        "404 Not Found",
        "429 Too Many Requests\r\nRetry-After: 3600",
        "429 Too Many Requests\r\nRateLimit: \"api\";r=0;t=3600",
    ] {
        let hub = Fixture::new([reply(status, ""), reply("200 OK", BODY)]);
        assert_eq!(hub.ensure(), Err(ErrorKind::Unreachable));
        assert_eq!(hub.requests().len(), 1);
    }
}

#[test]
fn the_token_follows_no_redirect_to_another_origin() {
    let storage = Fixture::new([
        reply("302 Found\r\nLocation: /again", ""),
        reply("200 OK", BODY),
    ]);
    let elsewhere = storage.store.hub.mirror.as_ref().unwrap();
    let mut hub = Fixture::new([
        reply("307 Temporary Redirect\r\nLocation: /moved", ""),
        reply(&format!("302 Found\r\nLocation: {elsewhere}"), ""),
    ]);
    hub.store.hub.token = Some("hf_secret".into());
    assert_eq!(hub.ensure(), Ok(()));

    let has_token = |request: &String| request.contains("authorization: Bearer hf_secret");
    let with_token = |server: &Fixture| server.requests().iter().map(has_token).collect::<Vec<_>>();
    assert_eq!(with_token(&hub), [true, true]);
    assert_eq!(with_token(&storage), [false, false]);
}
