// The bare Fast DDS programs of the halt benchmark:
//   bare server plain|feedback|emergency-stop|clear-10|clear-100
//   bare floor GOALS ROUNDS STOP_MILLIS
//   bare guard ROUNDS RUN_MILLIS
//   bare robots COUNT FEEDBACK_HERTZ
// The floor is a client that does nothing in a halt but write cancels that it has made ready. The
// guard writes one in the callback of an emergency stop.
#include <random>

#include "robots.hpp"
#include "server.hpp"

namespace belay {
namespace {

using std::chrono::milliseconds;

class Service {
 public:
  Service(Node& node, const std::string& name, const std::string& type) {
    auto* replies = node.Read(Reply(name, type), [this](auto&, auto&) { answers_++; });
    caller_.writer_guid(replies->guid());
    requests_ = node.Write(Request(name, type), true);
  }

  void Call(const Cdr& request) {
    Send(requests_, request, caller_);
    calls_++;
  }

  void AwaitAnswers() const {
    while (answers_ < calls_) std::this_thread::sleep_for(milliseconds(5));
  }

 private:
  dds::DataWriter* requests_;
  rtps::SampleIdentity caller_;
  std::atomic<int> calls_ = 0;
  std::atomic<int> answers_ = 0;
};

struct Client {
  Client() {
    node.Read(kStatus, [](auto&, auto&) {});
    node.Read(kFeedback, [](auto&, auto&) {});
  }

  Node node;
  Service goals{node, "send_goal", kGoalType};
  Service cancels{node, "cancel_goal", kCancelType};
  Service results{node, "get_result", kResultType};
};

constexpr milliseconds kDiscovery(1500);

void Guard(int rounds, int run_millis) {
  Client client;
  auto& [node, goals, cancels, results] = client;
  std::mutex mutex;
  Cdr request;
  node.Read(kEmergencyStop, [&](const Bytes& message, auto&) {
    std::lock_guard lock(mutex);
    if (message[4] != 0) client.cancels.Call(request);
  });
  std::this_thread::sleep_for(kDiscovery);
  std::random_device random;
  for (int round = 0; round < rounds; round++) {
    Bytes id(16);
    std::generate(id.begin(), id.end(), std::ref(random));
    {
      std::lock_guard lock(mutex);
      request = Cdr().Id(id).Int(0).Int(0);
    }
    goals.Call(Cdr().Id(id).Int(run_millis));
    goals.AwaitAnswers();
    results.Call(Cdr().Id(id));
    std::this_thread::sleep_for(milliseconds(2 * run_millis));
    results.AwaitAnswers();
  }
  node.Leave();
}

void Floor(int goal_count, int rounds, int stop_millis) {
  Client client;
  auto& [node, goals, cancels, results] = client;
  std::this_thread::sleep_for(kDiscovery);
  std::random_device random;
  for (int round = 0; round < rounds; round++) {
    std::vector<Bytes> ids(goal_count, Bytes(16));
    std::vector<Cdr> requests;
    for (Bytes& id : ids) {
      std::generate(id.begin(), id.end(), std::ref(random));
      goals.Call(Cdr().Id(id).Int(stop_millis));
      requests.push_back(Cdr().Id(id).Int(0).Int(0));
    }
    goals.AwaitAnswers();
    for (const Bytes& id : ids) results.Call(Cdr().Id(id));
    std::this_thread::sleep_for(milliseconds(20));

    long long start = Nanos();
    for (const Cdr& request : requests) cancels.Call(request);
    long long end = Nanos();

    results.AwaitAnswers();
    std::printf("halt %lld %lld\n", start, end);
  }
  node.Leave();
}

}  // namespace
}  // namespace belay

int main(int argc, char** argv) {
  if (argc == 5 && std::string(argv[1]) == "floor") {
    belay::Floor(std::stoi(argv[2]), std::stoi(argv[3]), std::stoi(argv[4]));
    return 0;
  }
  if (argc == 4 && std::string(argv[1]) == "guard") {
    belay::Guard(std::stoi(argv[2]), std::stoi(argv[3]));
    return 0;
  }
  if (argc == 4 && std::string(argv[1]) == "robots") {
    belay::Robots robots(std::stoi(argv[2]), std::stoi(argv[3]));
    std::puts("ready");
    std::fflush(stdout);
    robots.Run();
  }
  if (argc != 3) return 2;
  using Mode = belay::Server::Mode;
  const std::map<std::string, Mode> modes{{"plain", Mode::kPlain},
                                          {"feedback", Mode::kFeedback},
                                          {"emergency-stop", Mode::kEmergencyStop},
                                          {"clear-10", Mode::kClearAt10Hz},
                                          {"clear-100", Mode::kClearAt100Hz}};
  belay::Server server(modes.at(argv[2]));
  std::puts("ready");
  std::fflush(stdout);
  server.Run();
}
