//! How a judge tells its front end what is going on, since it prints nothing itself.

pub trait Observer: Send + Sync {
    /// Something that the person should know. The front end shows each distinct note once.
    fn note(&self, message: &str);

    /// Progress of the embedded model's download, in bytes over all its files. It ends with `done == total`.
    fn download(&self, done: u64, total: u64);
}
