//! Time-table filtering (Le Pape, 1994): a task avoids the times at which the compulsory parts of
//! the others leave it no room. O(n log n) for the profile, and O(n) at worst for each task.
//!
//! A reason names one moment where that is enough (Schutt, Feydy, Stuckey and Wallace, 2011), and
//! otherwise the rest of the stretch, so that a task crosses a long one in a single step.

use super::profile::{Profile, Stretch, Usage};
use super::time::{Activity, Span, Time};
use crate::store::Direction;
use crate::{Conflict, Context, Event, IntVar, Priority, Propagator, Reason, Setup, SparseSet};

#[derive(Clone)]
pub(super) struct TimeTable<T> {
    /// The tasks with their demands, but for fixed ones that no open one can meet any more.
    users: SparseSet<(Activity, IntVar)>,
    capacity: IntVar,
    /// The users as this run found them.
    usages: Vec<Usage<T>>,
    profile: Profile<T>,
}

impl<T: Time> TimeTable<T> {
    pub(super) fn new(users: &[(Activity, IntVar)], capacity: IntVar) -> Self {
        let users = SparseSet::new(users.iter().copied());
        Self { users, capacity, usages: Vec::new(), profile: Profile::new() }
    }

    /// Reads the users, and returns the earliest start of those that are not wholly fixed.
    fn read_usages(&mut self, cx: &mut impl Context) -> Option<T> {
        let users = self.users.members(cx);
        self.usages.clear();
        self.usages.extend(users.iter().map(|&user| Usage::read(user, Direction::Forward, cx)));
        let is_open = |&&Usage { span, demand, .. }: &&Usage<T>| {
            span.is_optional && span.length > T::ZERO
                || !(cx.is_fixed(span.task.start)
                    && cx.is_fixed(span.task.duration)
                    && cx.is_fixed(demand))
        };
        self.usages.iter().filter(is_open).map(|usage| usage.span.earliest_start).min()
    }

    /// Raises the capacity to the height of the profile, and returns that.
    fn fit_peak(&self, cx: &mut impl Context) -> Result<T, Conflict> {
        let Some(peak) = self.profile.stretches.iter().max_by_key(|stretch| stretch.height) else {
            return Ok(T::ZERO);
        };
        let needed = peak.height.min(T::from(cx.max(self.capacity)) + T::ONE);
        cx.raise_min(self.capacity, needed.clamped(), |why| {
            self.cite_load(peak.moment(peak.start), needed, None, why);
        })?;
        Ok(peak.height)
    }

    /// What a task meets that has no room for it, as it moves on from its earliest start past each.
    #[inline(always)]
    fn obstacles(&self, usage: &Usage<T>, room: T) -> impl Iterator<Item = Stretch<T>> {
        let mut end = usage.span.earliest_end();
        let mut stretches = self.profile.after(usage.span.earliest_start).iter();
        std::iter::from_fn(move || {
            let mut met = stretches.by_ref().take_while(|stretch| stretch.start < end);
            let full = met.find(|stretch| stretch.height > room && !usage.covers(stretch))?;
            let start = end.min(full.end) - T::ONE;
            end = full.end + usage.span.length;
            Some(Stretch { start, ..*full })
        })
    }

    fn delay_start(&self, place: usize, room: T, cx: &mut impl Context) -> Result<(), Conflict> {
        let usage @ Usage { span, .. } = &self.usages[place];
        self.obstacles(usage, room).try_for_each(|met| {
            cx.enforce(span.starts_from(met.end), |why| {
                usage.cite(Some(met.start + T::ONE - span.length), None, why);
                self.cite_no_room(met, place, usage.height, why);
            })
        })
    }

    /// An optional task that fits nowhere does not take place.
    fn leave_out(&self, place: usize, room: T, cx: &mut impl Context) -> Result<(), Conflict> {
        let usage @ Usage { span, .. } = &self.usages[place];
        if room < T::ZERO {
            return cx.enforce(!span.task.presence, |why| {
                usage.cite(None, None, why);
                why.push(self.capacity.le((usage.height - T::ONE).clamped()));
            });
        }
        let Some(last) = self.obstacles(usage, room).position(|met| met.end > span.latest_start())
        else {
            return Ok(());
        };
        cx.enforce(!span.task.presence, |why| {
            usage.cite(Some(span.earliest_start), Some(span.latest_start()), why);
            for met in self.obstacles(usage, room).take(last + 1) {
                self.cite_no_room(met, place, usage.height, why);
            }
        })
    }

    fn advance_end(&self, place: usize, room: T, cx: &mut impl Context) -> Result<(), Conflict> {
        let usage @ Usage { span, .. } = &self.usages[place];
        let mut end = span.latest_end;
        for stretch in self.profile.before(end).iter().rev() {
            let start = end - span.length;
            if stretch.end <= start {
                break;
            }
            if stretch.height > room && !usage.covers(stretch) {
                let met = Stretch { end: start.max(stretch.start) + T::ONE, ..*stretch };
                cx.enforce(span.starts_by(met.start - span.length), |why| {
                    usage.cite(None, Some(met.end - T::ONE), why);
                    self.cite_no_room(met, place, usage.height, why);
                })?;
                end = met.start;
            }
        }
        Ok(())
    }

    /// A task ends before the first time after its start that has no room for it.
    fn limit_duration(&self, place: usize, room: T, cx: &mut impl Context) -> Result<(), Conflict> {
        let usage @ Usage { span, .. } = &self.usages[place];
        if room < T::ZERO {
            return cx.lower_max(span.task.duration, 0, |why| {
                span.task.cite_presence(why);
                usage.cite_height(why);
                why.push(self.capacity.le((usage.height - T::ONE).clamped()));
            });
        }
        let mut later = self.profile.after(span.latest_start()).iter();
        let Some(full) = later.find(|stretch| stretch.height > room && !usage.covers(stretch))
        else {
            return Ok(());
        };
        let time = full.start.max(span.latest_start());
        cx.lower_max(span.task.duration, (time - span.earliest_start).clamped(), |why| {
            why.push(span.starts_from(span.earliest_start));
            why.push(span.starts_by(time));
            span.task.cite_presence(why);
            usage.cite_height(why);
            self.cite_no_room(full.moment(time), place, usage.height, why);
        })
    }

    /// A task that is sure to run takes no more than the others leave during its compulsory part.
    fn limit_demand(&self, place: usize, cx: &mut impl Context) -> Result<(), Conflict> {
        let usage @ Usage { span, .. } = &self.usages[place];
        let (start, end) = (span.latest_start(), span.earliest_end());
        let capacity = cx.max(self.capacity);
        cx.lower_max(usage.demand, capacity, |why| {
            why.push(span.task.duration.ge(1));
            span.task.cite_presence(why);
            why.max_of(self.capacity);
        })?;
        let met = self.profile.after(start).iter().take_while(|stretch| stretch.start < end);
        let Some(peak) = met.max_by_key(|stretch| stretch.height).filter(|_| start < end) else {
            return Ok(());
        };
        let time = peak.start.max(start);
        let left = T::from(capacity) - peak.height + usage.height.max(T::ZERO);
        cx.lower_max(usage.demand, left.clamped(), |why| {
            span.cite(Some(time + T::ONE - span.length), Some(time), why);
            self.cite_no_room(peak.moment(time), place, left + T::ONE, why);
        })
    }

    /// Cites that the tasks other than the one at `place` leave less than `height` in a stretch.
    fn cite_no_room(&self, stretch: Stretch<T>, place: usize, height: T, why: &mut Reason) {
        let needed = T::from(why.max(self.capacity)) - height + T::ONE;
        let load = self.cite_load(stretch, needed, Some(place), why);
        why.push(self.capacity.le((load + height - T::ONE).clamped()));
    }

    /// Cites tasks that cover a stretch until their load comes to `needed`, and returns that load.
    fn cite_load(
        &self,
        stretch: Stretch<T>,
        needed: T,
        except: Option<usize>,
        why: &mut Reason,
    ) -> T {
        let mut load = T::ZERO;
        for (place, usage) in self.usages.iter().enumerate() {
            if load < needed && Some(place) != except && usage.covers(&stretch) {
                usage.cite(Some(stretch.end - usage.span.length), Some(stretch.start), why);
                load = load + usage.height;
            }
        }
        load
    }
}

impl<T: Time> Propagator for TimeTable<T> {
    fn attach(&mut self, setup: &mut Setup) {
        for &(task, demand) in self.users.all() {
            task.watch(setup);
            setup.watch(demand, Event::Min);
        }
        setup.watch(self.capacity, Event::Max);
        setup.priority(Priority::Expensive);
        self.users.attach(setup);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        cx.raise_min(self.capacity, 0, |_| ())?;
        let open_from = self.read_usages(cx);
        self.profile.build(&self.usages);
        let peak = self.fit_peak(cx)?;
        for (place, &Usage { ref span, demand, height }) in self.usages.iter().enumerate() {
            let room = T::from(cx.max(self.capacity)) - height;
            if span.is_optional {
                let may_clash = span.length > T::ZERO && height > T::ZERO && peak > room;
                if may_clash && !cx.should_stop(self.profile.stretches.len()) {
                    self.leave_out(place, room, cx)?;
                }
                continue;
            }
            if span.length > T::ZERO && (room < T::ZERO || !cx.is_fixed(demand)) {
                self.limit_demand(place, cx)?;
            }
            if height <= T::ZERO || peak <= room {
                continue;
            }
            if cx.should_stop(self.profile.stretches.len()) {
                return Ok(());
            }
            if span.length > T::ZERO && span.earliest_start < span.latest_start() {
                self.delay_start(place, room, cx)?;
                self.advance_end(place, room, cx)?;
            }
            if span.length >= T::ZERO && !cx.is_fixed(span.task.duration) {
                self.limit_duration(place, room, cx)?;
            }
        }
        if cx.should_stop(0) {
            return Ok(());
        }
        let mut spans = self.usages.iter().rev().map(|usage| &usage.span);
        self.users.retain(cx, |_, _| {
            let may_meet = |span: &Span<T>| {
                open_from.is_some_and(|time| span.earliest_start >= time || span.latest_end > time)
            };
            spans.next().is_some_and(may_meet)
        });
        Ok(())
    }
}
