//! How the rest of jev tells a front end what is going on, since nothing but a front end prints.
//!
//! There is one observer for the life of the process, so it is passed as `&'static dyn Observer`.

/// Receives what a person should know while work is under way.
pub trait Observer: Send + Sync {
    /// Something that the person should know. The front end shows each distinct note once.
    fn note(&self, message: &str);

    /// Progress of a model's download, in bytes over all its files. It ends with `done == total`.
    fn download(&self, _done: u64, _total: u64) {}

    /// Long work has begun. `total` is its number of steps, if that is known.
    fn begin(&self, _total: Option<u64>) {}

    /// Reports `done` finished steps. `detail` is called only if it will be shown.
    fn advance(&self, _done: u64, _detail: &dyn Fn() -> String) {}

    /// The long work has ended.
    fn end(&self) {}
}

/// Shows nothing.
pub struct Silent;

impl Observer for Silent {
    fn note(&self, _message: &str) {}
}

/// Long work whose progress is shown until this is dropped.
pub struct Progress(&'static dyn Observer);

impl Progress {
    pub fn begin(observer: &'static dyn Observer, total: Option<u64>) -> Self {
        observer.begin(total);
        Self(observer)
    }

    pub fn advance(&self, done: u64, detail: impl Fn() -> String) {
        self.0.advance(done, &detail);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.end();
    }
}
