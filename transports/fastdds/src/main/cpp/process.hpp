// What Fast DDS keeps for a whole process: its log, its environment and its static objects.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <stdexcept>

#include "participant.hpp"
#include "yielding.hpp"

namespace belay {

// Fast DDS gives the reason for a failure only to its log, which by default goes to standard
// output.
class ErrorLog : public dds::LogConsumer {
 public:
  void Consume(const dds::Log::Entry& entry) override {
    std::lock_guard lock(mutex_);
    if (!captured_) {
      std::fprintf(stderr, "Fast DDS: %s\n", entry.message.c_str());
    } else if (captured_->empty()) {
      captured_ = entry.message;
    }
  }

  void BeginCapture() {
    std::lock_guard lock(mutex_);
    captured_ = "";
  }

  // The first error since BeginCapture, or the empty string.
  std::string EndCapture() {
    dds::Log::Flush();
    std::lock_guard lock(mutex_);
    return *std::exchange(captured_, std::nullopt);
  }

 private:
  std::mutex mutex_;
  std::optional<std::string> captured_;
};

// Fast DDS reads some settings from the environment and offers no other way to give or refuse them.
// Other threads of the JVM may be reading the environment too, so it is never edited: a changed
// copy replaces it for a while, and only if a variable differs. An empty value counts as none.
class ScopedEnvironment {
 public:
  explicit ScopedEnvironment(const std::map<std::string, std::string>& wanted) {
    std::vector<std::string> changed;
    for (const auto& [name, value] : wanted) {
      const char* found = std::getenv(name.c_str());
      if (value != (found == nullptr ? "" : found)) changed.push_back(name + "=" + value);
    }
    if (changed.empty()) return;
    // getenv takes the first entry of a name.
    for (char** entry = original_; *entry != nullptr; ++entry) changed.push_back(*entry);
    __atomic_store_n(&environ, Kept(changed), __ATOMIC_RELEASE);
  }

  ScopedEnvironment(const ScopedEnvironment&) = delete;

  ~ScopedEnvironment() { __atomic_store_n(&environ, original_, __ATOMIC_RELEASE); }

 private:
  // Never freed, since a reader may still hold an entry. Equal copies are kept once.
  static char** Kept(const std::vector<std::string>& entries) {
    static auto* copies = new std::map<std::vector<std::string>, std::vector<char*>>;
    auto& [texts, pointers] = *copies->try_emplace(entries).first;
    if (pointers.empty()) {
      for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
      pointers.push_back(nullptr);
    }
    return pointers.data();
  }

  char** const original_ = environ;
};

// The open participants. Java holds numbers and not pointers, so a late call finds nothing.
class Process {
 public:
  // Never destroyed, since Java's daemon threads run on while the process exits.
  static Process& Get() {
    static Process* process = new Process;
    return *process;
  }

  int64_t Open(const Settings& settings) {
    std::lock_guard lock(open_mutex_);
    if (exiting_) throw std::runtime_error("the process is exiting");
    ScopedEnvironment environment(settings.Pairs("environment"));
    Yielding threads_of_fast_dds;
    std::shared_ptr<Participant> participant;
    log_->BeginCapture();
    try {
      participant = std::make_shared<Participant>(settings);
    } catch (const std::exception& e) {
      std::string reason = log_->EndCapture();
      throw std::runtime_error(e.what() + (reason.empty() ? "" : ": " + reason));
    }
    std::string error = log_->EndCapture();
    if (!error.empty()) std::fprintf(stderr, "Fast DDS: %s\n", error.c_str());
    // Exit handlers run in reverse, so this precedes the destructors of the statics made so far.
    if (last_handle_ == 0) std::atexit([] { Get().CloseAll(); });
    std::lock_guard map_lock(map_mutex_);
    participants_[++last_handle_] = participant;
    return last_handle_;
  }

  std::shared_ptr<Participant> Find(int64_t handle) {
    std::lock_guard lock(map_mutex_);
    auto found = participants_.find(handle);
    return found == participants_.end() ? nullptr : found->second;
  }

  void Close(int64_t handle, std::chrono::milliseconds linger) {
    if (auto participant = Find(handle)) participant->Close(linger);
    std::lock_guard lock(map_mutex_);
    participants_.erase(handle);
  }

 private:
  Process() {
    dds::Log::ClearConsumers();
    dds::Log::RegisterConsumer(std::unique_ptr<dds::LogConsumer>(log_));
    // Intraprocess delivery can use a reader while another thread deletes it. UDP has no such race.
    DisableIntraprocessDelivery();
  }

  // Fast DDS's threads must have ended before its static objects are destroyed.
  void CloseAll() {
    std::lock_guard lock(open_mutex_);
    exiting_ = true;
    std::unique_lock map_lock(map_mutex_);
    auto open = participants_;
    map_lock.unlock();
    for (auto& [handle, participant] : open) participant->Close({});
  }

  // Owned by Fast DDS.
  ErrorLog* log_ = new ErrorLog;
  std::mutex open_mutex_;
  bool exiting_ = false;
  int64_t last_handle_ = 0;
  std::mutex map_mutex_;
  std::map<int64_t, std::shared_ptr<Participant>> participants_;
};

}  // namespace belay
