//! Finds a service's unpublished rate limit. Times are seconds since the run began.
//!
//! A refusal (HTTP 429) shows that the service's allowance is empty. What it accepted between two such moments, over
//! the time between them, is therefore its rate. The pace is in one of three states:
//!
//! 1. **Free.** Nothing has been refused, and only `--rate` holds requests back.
//! 2. **Guessing.** Something was refused, but too little was accepted to measure. The rate doubles each second.
//! 3. **Measured.** The rate sits just above the measurement and probes upwards, slowly at first.
//!
//! Each refusal pauses the run and revises the rate, with two exceptions. One whose request left before the last
//! revision is old news. And once slowing down has proved futile, occasional ones are ignored, since some services
//! refuse a share of requests at any rate.

/// Long enough for the service to save up some allowance, so that the next refusal is far off.
const PAUSE: f64 = 0.4;
const LONGEST_PAUSE: f64 = 2.0;
/// Fewer accepted requests than this say too little about the rate.
const SMALLEST_SAMPLE: u64 = 8;
/// A slow-down did not help if a refusal follows within this many requests.
const SOON: u64 = 20;
/// After this many futile slow-downs, occasional refusals are ignored.
const FUTILE_SLOW_DOWNS: u32 = 3;
const SLOWEST: f64 = 1.0;
const FASTEST: f64 = 1e5;
/// Timers fire about this late.
const TIMER_SLACK: f64 = 0.005;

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

/// Permission to send one request.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ticket {
    /// Requests are numbered from 1, in the order that they leave.
    pub number: u64,
    pub sent_at: f64,
}

pub(super) struct Pace {
    /// The user's `--rate`, in requests a second.
    ceiling: Option<f64>,
    /// When the next request may leave.
    next_at: f64,
    sent: u64,
    /// `None` until the first refusal.
    limit: Option<Limit>,
}

impl Pace {
    pub fn new(ceiling: Option<f64>) -> Self {
        Self {
            ceiling,
            next_at: 0.0,
            sent: 0,
            limit: None,
        }
    }

    /// Permission to send now, or the time to wait for it.
    pub fn admit(&mut self, now: f64) -> Result<Ticket, f64> {
        if now < self.next_at {
            return Err(self.next_at - now);
        }
        let learned = self.limit.as_ref().map(|limit| limit.rate_at(now));
        if let Some(rate) = learned.into_iter().chain(self.ceiling).reduce(f64::min) {
            // Make up for a late timer, but allow no burst after a longer gap.
            let due = if now - self.next_at < TIMER_SLACK {
                self.next_at
            } else {
                now
            };
            self.next_at = due + 1.0 / rate;
        }
        self.sent += 1;
        Ok(Ticket {
            number: self.sent,
            sent_at: now,
        })
    }

    /// Learns from a refusal. `asked` is how long the service asked us to wait.
    pub fn refused(&mut self, ticket: &Ticket, now: f64, asked: Option<f64>) {
        let asked = asked.unwrap_or(0.0);
        let limit = match &mut self.limit {
            None => self.limit.insert(Limit::first_guess(ticket)),
            Some(limit) if limit.is_old_news(ticket) => {
                if ticket.number > limit.sample.start.number {
                    limit.sample.refusals += 1;
                }
                self.next_at = self.next_at.max(now + asked);
                limit.resumes_at = self.next_at;
                return;
            }
            Some(limit) if limit.is_occasional(ticket) => {
                limit.sample.refusals += 1;
                limit.ignored += 1;
                return;
            }
            Some(limit) => {
                limit.revise(ticket);
                limit
            }
        };
        self.next_at = self.next_at.max(now + asked.max(limit.pause));
        limit.resumes_at = self.next_at;
        limit.first_number = self.sent + 1;
    }
}

/// The stretch of requests over which the rate is being measured.
struct Sample {
    /// The refused request that it starts with.
    start: Ticket,
    /// The number of refusals in the sample, including `start`.
    refusals: u64,
}

impl Sample {
    fn starting_with(refused: &Ticket) -> Self {
        Self {
            start: *refused,
            refusals: 1,
        }
    }

    /// The rate at which the service accepted requests up to this refusal, if it accepted enough to tell.
    fn rate_until(&self, refused: &Ticket) -> Option<f64> {
        let accepted = (refused.number - self.start.number).saturating_sub(self.refusals);
        if accepted < SMALLEST_SAMPLE {
            return None;
        }
        let seconds = (refused.sent_at - self.start.sent_at).max(0.001);
        Some(accepted as f64 / seconds)
    }
}

/// What is believed about the service's limit since the last revision.
struct Limit {
    /// Requests a second.
    rate: f64,
    /// Whether `rate` is a measurement, not a guess.
    is_measured: bool,
    sample: Sample,
    /// The first request that left at this rate.
    first_number: u64,
    /// When the pause after the last refusal ends, and how long it is.
    resumes_at: f64,
    pause: f64,
    /// Slow-downs that were soon followed by another refusal, less those that were not.
    futile: u32,
    /// The occasional refusals since the last revision.
    ignored: u64,
}

impl Limit {
    /// Starts from the run's average rate so far.
    fn first_guess(refused: &Ticket) -> Self {
        let rate_so_far = refused.number as f64 / refused.sent_at.max(0.8);
        Self {
            rate: rate_so_far.max(8.0),
            is_measured: false,
            sample: Sample::starting_with(refused),
            first_number: 0,
            resumes_at: 0.0,
            pause: PAUSE,
            futile: 0,
            ignored: 0,
        }
    }

    /// The rate rises while nothing is refused, in case the limit has lifted.
    fn rate_at(&self, now: f64) -> f64 {
        let elapsed = (now - self.resumes_at).clamp(0.0, 60.0);
        if !self.is_measured {
            return self.rate * elapsed.exp2();
        }
        let gentle_gain = 1.02 + 0.006 * elapsed * elapsed;
        let doublings = (elapsed - 7.0).max(0.0);
        self.rate * gentle_gain * doublings.exp2()
    }

    fn is_old_news(&self, refused: &Ticket) -> bool {
        refused.number < self.first_number
    }

    /// Up to a quarter of the requests, and the first three, may be refused without slowing down again.
    fn is_occasional(&self, refused: &Ticket) -> bool {
        let sent_at_this_rate = refused.number - self.first_number;
        self.futile >= FUTILE_SLOW_DOWNS && 4 * self.ignored < sent_at_this_rate + 12
    }

    /// Revises the rate after a request that was sent at the current rate is refused.
    fn revise(&mut self, refused: &Ticket) {
        let current = self.rate_at(refused.sent_at);
        let sent_at_this_rate = refused.number - self.first_number;
        if sent_at_this_rate == 0 {
            // Refused even after a pause: the service is down or its window is long, which says nothing of its rate.
            self.pause = (2.0 * self.pause).min(LONGEST_PAUSE);
            self.rate = 0.7 * current;
            self.is_measured = false;
            self.sample = Sample::starting_with(refused);
        } else {
            self.pause = PAUSE;
            self.measure(refused, current);
            self.futile = if sent_at_this_rate < SOON {
                (self.futile + 1).min(FUTILE_SLOW_DOWNS)
            } else {
                self.futile.saturating_sub(1)
            };
        }
        if self.futile >= FUTILE_SLOW_DOWNS {
            self.is_measured = false;
        }
        self.rate = self.rate.clamp(SLOWEST, FASTEST);
        self.ignored = 0;
    }

    fn measure(&mut self, refused: &Ticket, current: f64) {
        let Some(measured) = self.sample.rate_until(refused) else {
            self.rate = 0.8 * current;
            self.sample.refusals += 1;
            return;
        };
        // A service with little burst allowance gains nothing from our pauses, so its rate measures too low.
        let floor = if self.is_measured {
            self.rate.min(0.85 * current)
        } else {
            0.2 * current
        };
        self.rate = measured.max(floor);
        self.is_measured = true;
        self.sample = Sample::starting_with(refused);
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
