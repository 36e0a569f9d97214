#pragma once

#include <sched.h>

namespace belay {

// While this object exists, this thread and those that it starts do not take a core from another
// thread just because they have woken; their share of the CPU is the same. Otherwise, on a small
// computer, the answer to a halt's first cancel preempts the thread that is sending the second.
class Yielding {
 public:
  // A real-time policy is the user's choice, and stays.
  Yielding() : changed_(sched_getscheduler(0) == SCHED_OTHER && Set(SCHED_BATCH)) {}
  Yielding(const Yielding&) = delete;

  ~Yielding() {
    if (changed_) Set(SCHED_OTHER);
  }

 private:
  static bool Set(int policy) {
    sched_param none{};
    return sched_setscheduler(0, policy, &none) == 0;
  }

  const bool changed_;
};

}  // namespace belay
