// What an analysis can see of a running array. An observer changes nothing.

#ifndef TILEPROOF_SIM_OBSERVER_H
#define TILEPROOF_SIM_OBSERVER_H

#include "Sim/CoreAccess.h"
#include "Sim/Instruction.h"

namespace tileproof {

class Agent;
class Array;
class Channel;
class Core;
struct StreamSink;
struct StreamSource;
class Snapshot;

/// Each call comes just after what it names, unless it says otherwise. A null
/// agent is the host. ObserverGroup must pass on every one.
class Observer {
public:
  virtual ~Observer() = default;

  /// Before the set-up of a configuration. The array before it is gone.
  virtual void loaded(Array &) {}
  /// Before an instruction of the sequence.
  virtual void executing(const Instruction &) {}
  /// The sequence has ended, or is about to load another configuration.
  virtual void sequenceEnded() {}
  virtual void tctTaken(const Channel &) {}
  /// An agent has learnt something by a way that is not followed: it has
  /// polled, or as the host it is about to act through a control packet.
  virtual void polled(const Agent *) {}
  /// The host or a control packet has set a word of a tile's memory.
  virtual void memoryWritten(Coord, uint32_t /*address*/) {}
  /// A control register has let an agent go on.
  virtual void enabled(const Agent &) {}
  virtual void descriptorWritten(Coord, uint32_t /*number*/,
                                 const BufferDescriptor & /*before*/) {}

  virtual void taskPushed(const Channel &) {}
  virtual void taskStarted(const Channel &) {}
  /// Before the task leaves the queue.
  virtual void taskFinished(const Channel &) {}
  virtual void channelReset(const Channel &) {}
  /// The current descriptor has its lock, and is about to move words.
  virtual void transferBegan(const Channel &) {}
  /// Before it gives its lock.
  virtual void transferEnded(const Channel &) {}
  /// A shim has loaded a descriptor of a round that `Rounds` skips.
  virtual void transferSkipped(const Channel &) {}

  /// A core has come to a site, whose request is yet to be served.
  virtual void arrived(const Core &) {}
  /// One of the accesses on its way there, which follow `arrived` in order.
  virtual void accessed(const Core &, const BufferAccess &) {}
  /// Here `LockUse::lock` is a LockId.
  virtual void acquired(const Agent *, const LockUse &) {}
  virtual void released(const Agent *, const LockUse &) {}
  virtual void lockSet(LockId, int32_t /*value*/) {}

  /// A packet has all its arbiters, and a packet has let them go.
  virtual void packetBegan(const StreamSource &) {}
  virtual void packetEnded(const StreamSource &) {}
  /// Words leave a transfer, arrive at each receiver (as a header does too),
  /// and enter the receiver's transfer.
  virtual void sent(const StreamSource &, uint64_t /*words*/) {}
  virtual void delivered(const StreamSource &, const StreamSink &,
                         uint64_t /*words*/) {}
  virtual void received(const StreamSink &, uint64_t /*words*/) {}

  /// It hears nothing of the periods that SteadyState skips. So it adds what
  /// they would change, which is nothing if only the host's instructions, the
  /// ends of tasks and the first event of a kind change it. With
  /// `Snapshot::spansInstructions`, only the last of those is left.
  virtual void describe(Snapshot &) {}
};

/// They are told in their order.
struct Observers : std::vector<Observer *> {
  using vector::vector;

  template <typename Event, typename... Facts>
  void tell(Event event, Facts &&...facts) const {
    for (Observer *observer : *this)
      (observer->*event)(facts...);
  }
};

} // namespace tileproof

#endif
