//! Finds a service's unpublished rate limit. Times are seconds since the run began.
//!
//! A refusal shows that the service's allowance is empty. What it accepted between two such moments, over the time
//! between them, is therefore its rate. The pace settles just above that, and probes upwards ever faster.

/// How many requests may be in flight. It opens slowly, since all of them may be refused at once.
pub(super) struct Window {
    size: f64,
    limit: usize,
}

impl Window {
    pub fn new(limit: usize) -> Self {
        Self {
            size: limit.min(4) as f64,
            limit,
        }
    }

    pub fn size(&self) -> usize {
        (self.size as usize).min(self.limit)
    }

    /// Counts an answer, and returns the number of new seats.
    pub fn grow(&mut self) -> usize {
        let before = self.size();
        self.size += if before < 9 { 0.1 } else { 0.6 };
        self.size() - before
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ticket {
    number: u64,
    pub sent_at: f64,
}

/// The time since the last refusal that changed the pace.
struct Episode {
    /// The refused request from which the rate is being measured, and the refusals since, with it.
    anchor: Ticket,
    refusals: u64,
    /// Requests before this one were sent before we knew.
    first_number: u64,
    strays: u64,
    /// Slow-downs that were soon followed by another refusal, less those that were not.
    futile: u32,
    resumes_at: f64,
    pause: f64,
    rate: f64,
    /// Whether `rate` is a measurement, not a guess.
    settled: bool,
}

pub(super) struct Pace {
    ceiling: Option<f64>,
    next_at: f64,
    sent: u64,
    episode: Option<Episode>,
}

/// Long enough for the service to save up some allowance, so that the next refusal is far off.
const PAUSE: f64 = 0.4;
const LONGEST_PAUSE: f64 = 2.0;
/// Fewer accepted requests than this say too little about the rate.
const SAMPLE: u64 = 8;
const FUTILE: u32 = 3;
const SLOWEST: f64 = 1.0;
const FASTEST: f64 = 1e5;

impl Episode {
    fn rate_at(&self, now: f64) -> f64 {
        let elapsed = (now - self.resumes_at).clamp(0.0, 60.0);
        let gain = if self.settled {
            1.02 + 0.006 * elapsed * elapsed
        } else {
            1.0
        };
        let doublings = if self.settled {
            (elapsed - 7.0).max(0.0)
        } else {
            elapsed
        };
        self.rate * gain * doublings.exp2()
    }

    /// Some services refuse a share of requests at any rate. Slowing down for each would bring the run to a crawl.
    fn is_stray(&self, refused: &Ticket) -> bool {
        self.futile >= FUTILE && 4 * self.strays < refused.number - self.first_number + 12
    }

    /// Takes a new rate from the refusal of a request that was sent at this episode's pace.
    fn revise(&mut self, refused: &Ticket) {
        let accepted = (refused.number - self.anchor.number).saturating_sub(self.refusals);
        let measured = accepted as f64 / (refused.sent_at - self.anchor.sent_at).max(0.001);
        let current = self.rate_at(refused.sent_at);
        self.pause = PAUSE
            .max(if refused.number == self.first_number {
                2.0 * self.pause
            } else {
                0.0
            })
            .min(LONGEST_PAUSE);
        if refused.number == self.first_number {
            // Refused even after a pause: the service is down or its window is long, which says nothing of its rate.
            (self.rate, self.settled, self.anchor, self.refusals) =
                (0.7 * current, false, *refused, 1);
        } else if accepted < SAMPLE {
            (self.rate, self.refusals) = (0.8 * current, self.refusals + 1);
        } else {
            // A service that saves up little allowance loses our pauses, and measures slower than it is.
            self.rate = measured.max(if self.settled {
                self.rate.min(0.85 * current)
            } else {
                0.2 * current
            });
            (self.settled, self.anchor, self.refusals) = (true, *refused, 1);
        }
        self.futile = match refused.number - self.first_number {
            0 => self.futile,
            1..20 => (self.futile + 1).min(FUTILE),
            _ => self.futile.saturating_sub(1),
        };
        self.settled &= self.futile < FUTILE;
        (self.rate, self.strays) = (self.rate.clamp(SLOWEST, FASTEST), 0);
    }
}

impl Pace {
    pub fn new(ceiling: Option<f64>) -> Self {
        Self {
            ceiling,
            next_at: 0.0,
            sent: 0,
            episode: None,
        }
    }

    /// Permission to send now, or the time to wait for it.
    pub fn admit(&mut self, now: f64) -> Result<Ticket, f64> {
        if now < self.next_at {
            return Err(self.next_at - now);
        }
        let rate = self
            .episode
            .as_ref()
            .map(|episode| episode.rate_at(now))
            .into_iter()
            .chain(self.ceiling)
            .reduce(f64::min);
        if let Some(rate) = rate {
            // Timers fire a little late, which must not add up. A longer gap earns no burst.
            self.next_at = if now - self.next_at < 0.005 {
                self.next_at
            } else {
                now
            } + 1.0 / rate;
        }
        self.sent += 1;
        Ok(Ticket {
            number: self.sent,
            sent_at: now,
        })
    }

    pub fn refused(&mut self, ticket: &Ticket, now: f64, asked: Option<f64>) {
        let asked = asked.unwrap_or(0.0);
        let episode = match &mut self.episode {
            Some(episode) if ticket.number < episode.first_number => {
                episode.refusals += u64::from(ticket.number > episode.anchor.number);
                self.next_at = self.next_at.max(now + asked);
                episode.resumes_at = self.next_at;
                return;
            }
            Some(episode) if episode.is_stray(ticket) => {
                (episode.refusals, episode.strays) = (episode.refusals + 1, episode.strays + 1);
                return;
            }
            Some(episode) => {
                episode.revise(ticket);
                episode
            }
            None => {
                let rate = (ticket.number as f64 / ticket.sent_at.max(0.8)).max(8.0);
                self.episode.insert(Episode {
                    anchor: *ticket,
                    refusals: 1,
                    first_number: 0,
                    strays: 0,
                    futile: 0,
                    resumes_at: now,
                    pause: PAUSE,
                    rate,
                    settled: false,
                })
            }
        };
        self.next_at = self.next_at.max(now + asked.max(episode.pause));
        (episode.resumes_at, episode.first_number) = (self.next_at, self.sent + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Copy, Debug)]
    struct Service {
        latency: f64,
        refusal_latency: f64,
        hint: Option<f64>,
    }

    /// Runs `records` requests on a simulated clock, and gives the time taken and the refusals.
    fn simulate(
        records: u32,
        jobs: usize,
        service: Service,
        mut accepts: impl FnMut(f64) -> bool,
    ) -> (f64, u32) {
        let (mut pace, mut window) = (Pace::new(None), Window::new(jobs));
        let (mut now, mut left, mut refusals) = (0.0, records, 0);
        let mut flying: Vec<(f64, Ticket, bool)> = Vec::new();
        while left > 0 {
            for (_, ticket, accepted) in flying.extract_if(.., |(arrives, ..)| *arrives <= now) {
                if accepted {
                    left -= 1;
                    window.grow();
                } else {
                    refusals += 1;
                    pace.refused(&ticket, now, service.hint);
                }
            }
            while flying.len() < window.size().min(left as usize) {
                let Ok(ticket) = pace.admit(now) else { break };
                let accepted = accepts(now);
                flying.push((
                    now + if accepted {
                        service.latency
                    } else {
                        service.refusal_latency
                    },
                    ticket,
                    accepted,
                ));
            }
            now += 0.001;
        }
        (now, refusals)
    }

    fn bucket(rate: f64, burst: f64) -> impl FnMut(f64) -> bool {
        let (mut tokens, mut filled_at) = (burst, 0.0);
        move |now| {
            tokens = (tokens + (now - filled_at) * rate).min(burst);
            filled_at = now;
            let accepted = tokens >= 1.0;
            tokens -= f64::from(accepted);
            accepted
        }
    }

    fn services() -> impl Iterator<Item = Service> {
        [
            (0.0, 0.0),
            (0.02, 0.0),
            (0.05, 0.05),
            (0.1, 0.0),
            (0.1, 0.1),
        ]
        .into_iter()
        .flat_map(|(latency, refusal_latency)| {
            [None, Some(0.05), Some(1.0)].map(|hint| Service {
                latency,
                refusal_latency,
                hint,
            })
        })
    }

    #[test]
    fn a_token_bucket_is_used_fully_with_few_refusals() {
        for (service, jobs) in
            services().flat_map(|service| [4, 16, 64, 512].map(|jobs| (service, jobs)))
        {
            let (time, refusals) = simulate(400, jobs, service, bucket(20.0, 20.0));
            assert!(
                time <= 1.1 * 19.0 && refusals <= 20,
                "{service:?} with {jobs} jobs: {time} s, {refusals} refused"
            );
        }
    }

    #[test]
    fn the_pace_recovers_when_the_limit_lifts() {
        for service in services() {
            let mut limited = bucket(20.0, 20.0);
            let (time, _) = simulate(3000, 64, service, |now| now > 5.0 || limited(now));
            assert!(
                time < 25.0,
                "{service:?}: {time} s, where 20 a second would take 150"
            );
        }
    }

    #[test]
    fn refusals_at_random_do_not_bring_the_run_to_a_crawl() {
        for service in services() {
            let mut random = fastrand::Rng::with_seed(1);
            let (time, _) = simulate(400, 64, service, |_| random.f64() > 0.1);
            assert!(time < 20.0, "{service:?}: {time} s");
        }
    }
}
