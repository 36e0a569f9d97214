// The two bare Fast DDS programs of the halt benchmark:
//   bare server FEEDBACK(0|1)
//   bare floor GOALS ROUNDS STOP_MILLIS
// The floor is a client that does nothing in a halt but write cancels that it has made ready.
#include <random>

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
  int calls_ = 0;
  std::atomic<int> answers_ = 0;
};

void Floor(int goal_count, int rounds, int stop_millis) {
  Node node;
  Service goals(node, "send_goal", kGoalType);
  Service cancels(node, "cancel_goal", kCancelType);
  Service results(node, "get_result", kResultType);
  node.Read(kStatus, [](auto&, auto&) {});
  node.Read(kFeedback, [](auto&, auto&) {});
  std::this_thread::sleep_for(milliseconds(1500));  // Discovery.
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
  if (argc != 3) return 2;
  belay::Server server(std::stoi(argv[2]) != 0);
  std::puts("ready");
  std::fflush(stdout);
  server.Run();
}
