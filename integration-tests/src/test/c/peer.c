// An action server or client of /drive on Cyclone DDS, which shares no code with Belay. It prints
// what it sees, one event a line.
//
//   peer DOMAIN PARTITION server
//   peer DOMAIN PARTITION listener        (reads the feedback topic, and says when it has)
//   peer DOMAIN PARTITION reconfigured    (input lines delete and remake its endpoints)
//   peer DOMAIN PARTITION client STEPS    (with negative STEPS, it cancels at the first feedback)
#include <dds/dds.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "drive.h"

typedef peer_msgs_action_dds__Drive_SendGoal_Request_ GoalRequest;
typedef peer_msgs_action_dds__Drive_SendGoal_Response_ GoalReply;
typedef peer_msgs_action_dds__Drive_GetResult_Request_ ResultRequest;
typedef peer_msgs_action_dds__Drive_GetResult_Response_ ResultReply;
typedef peer_msgs_action_dds__Drive_FeedbackMessage_ Feedback;
typedef action_msgs_srv_dds__CancelGoal_Request_ CancelRequest;
typedef action_msgs_srv_dds__CancelGoal_Response_ CancelReply;
typedef action_msgs_msg_dds__GoalStatusArray_ StatusArray;

enum { EXECUTING = 2, CANCELING = 3, SUCCEEDED = 4, CANCELED = 5, MAX_GOALS = 64 };

typedef struct {
  double x, y;
  int steps, step;
  bool result_wanted;
  peer_Header result_header;
} Goal;

static Goal goals[MAX_GOALS];
static peer_GoalStatus statuses[MAX_GOALS];
static uint32_t goal_count;

static dds_entity_t participant, waitset;
static dds_entity_t goal_requests, goal_replies, cancel_requests, cancel_replies;
static dds_entity_t result_requests, result_replies, feedback, status;
static const char* partition;

static dds_entity_t checked(dds_entity_t result) {
  if (result < 0) {
    printf("error %s\n", dds_strretcode(result));
    exit(1);
  }
  return result;
}

static dds_entity_t open_topic(const char* name, const dds_topic_descriptor_t* type, bool write) {
  bool latched = strstr(name, "status") != NULL;
  dds_qos_t* qos = dds_create_qos();
  dds_qset_reliability(qos, DDS_RELIABILITY_RELIABLE, DDS_SECS(1));
  dds_qset_history(qos, DDS_HISTORY_KEEP_LAST, latched ? 1 : 10);
  dds_qset_durability(qos, latched ? DDS_DURABILITY_TRANSIENT_LOCAL : DDS_DURABILITY_VOLATILE);
  dds_qset_partition1(qos, partition);
  dds_entity_t topic = checked(dds_create_topic(participant, type, name, NULL, NULL));
  dds_entity_t entity = checked(write ? dds_create_writer(participant, topic, qos, NULL)
                                      : dds_create_reader(participant, topic, qos, NULL));
  dds_delete_qos(qos);
  if (!write) dds_waitset_attach(waitset, dds_create_readcondition(entity, DDS_ANY_STATE), 0);
  return entity;
}

static void open_action(bool server) {
  goal_replies = open_topic("rr/drive/_action/send_goalReply",
                            &peer_msgs_action_dds__Drive_SendGoal_Response__desc, server);
  cancel_replies = open_topic("rr/drive/_action/cancel_goalReply",
                              &action_msgs_srv_dds__CancelGoal_Response__desc, server);
  result_replies = open_topic("rr/drive/_action/get_resultReply",
                              &peer_msgs_action_dds__Drive_GetResult_Response__desc, server);
  feedback = open_topic("rt/drive/_action/feedback",
                        &peer_msgs_action_dds__Drive_FeedbackMessage__desc, server);
  status =
      open_topic("rt/drive/_action/status", &action_msgs_msg_dds__GoalStatusArray__desc, server);
  goal_requests = open_topic("rq/drive/_action/send_goalRequest",
                             &peer_msgs_action_dds__Drive_SendGoal_Request__desc, !server);
  cancel_requests = open_topic("rq/drive/_action/cancel_goalRequest",
                               &action_msgs_srv_dds__CancelGoal_Request__desc, !server);
  result_requests = open_topic("rq/drive/_action/get_resultRequest",
                               &peer_msgs_action_dds__Drive_GetResult_Request__desc, !server);
}

// Takes the next sample into memory that starts zeroed, and that Cyclone DDS then reuses.
static bool take(dds_entity_t reader, void* sample) {
  dds_sample_info_t info;
  while (dds_take(reader, &sample, &info, 1, 1) == 1) {
    if (info.valid_data) return true;
  }
  return false;
}

static bool has_reader(dds_entity_t writer) {
  return dds_get_matched_subscriptions(writer, NULL, 0) > 0;
}

static bool has_writer(dds_entity_t reader) {
  return dds_get_matched_publications(reader, NULL, 0) > 0;
}

// Like ROS 2's servers, waits a little for the client's reader.
static void reply(dds_entity_t writer, const void* sample) {
  for (int i = 0; i < 10 && !has_reader(writer); i++) dds_sleepfor(DDS_MSECS(10));
  checked(dds_write(writer, sample));
}

static int find_goal(const uint8_t* id) {
  for (uint32_t i = 0; i < goal_count; i++) {
    if (memcmp(statuses[i].info.id, id, 16) == 0) return i;
  }
  return -1;
}

static void set_status(int index, uint8_t value) {
  statuses[index].status = value;
  StatusArray all = {{._length = goal_count, ._buffer = statuses}};
  checked(dds_write(status, &all));
}

static void take_goals(void) {
  static GoalRequest request;
  while (take(goal_requests, &request)) {
    if (find_goal(request.id) >= 0 || goal_count == MAX_GOALS) {
      printf("error repeated goal id, or too many goals\n");
      exit(1);
    }
    int index = goal_count++;
    printf("goal %d frame=%s x=%g y=%g steps=%d\n", index, request.frame, request.x, request.y,
           request.steps);
    goals[index] = (Goal){.x = request.x, .y = request.y, .steps = request.steps};
    memcpy(statuses[index].info.id, request.id, 16);
    reply(goal_replies, &(GoalReply){.header = request.header, .accepted = true});
    set_status(index, EXECUTING);
  }
}

static void take_cancels(void) {
  static CancelRequest request;
  while (take(cancel_requests, &request)) {
    int index = find_goal(request.info.id);
    printf("cancel %d stamp=%d.%u\n", index, request.info.sec, request.info.nanosec);
    CancelReply answer = {.header = request.header, .code = index < 0 ? 2 : 3};
    if (index >= 0 && statuses[index].status == EXECUTING) {
      answer.code = 0;
      answer.canceling._length = 1;
      answer.canceling._buffer = &statuses[index].info;
      set_status(index, CANCELING);
    }
    reply(cancel_replies, &answer);
  }
}

static void take_result_requests(void) {
  static ResultRequest request;
  while (take(result_requests, &request)) {
    int index = find_goal(request.id);
    if (index < 0) {
      reply(result_replies, &(ResultReply){.header = request.header, .summary = ""});
    } else {
      goals[index].result_wanted = true;
      goals[index].result_header = request.header;
    }
  }
}

static void advance(int index) {
  Goal* goal = &goals[index];
  uint8_t now = statuses[index].status;
  if (now == CANCELING || (now == EXECUTING && goal->step == goal->steps)) {
    printf("end %d %s\n", index, now == CANCELING ? "CANCELED" : "SUCCEEDED");
    set_status(index, now == CANCELING ? CANCELED : SUCCEEDED);
  } else if (now == EXECUTING) {
    Feedback progress = {.step = ++goal->step, .x = goal->x / 2};
    memcpy(progress.id, statuses[index].info.id, 16);
    checked(dds_write(feedback, &progress));
  } else if (goal->result_wanted) {
    goal->result_wanted = false;
    double position[] = {goal->x, goal->y};
    ResultReply answer = {.header = goal->result_header, .status = now};
    answer.summary = now == SUCCEEDED ? "arrived" : "stopped";
    answer.position._length = 2;
    answer.position._buffer = position;
    reply(result_replies, &answer);
  }
}

static void serve(void) {
  printf("ready\n");
  for (dds_time_t next_step = dds_time();;) {
    dds_waitset_wait_until(waitset, NULL, 0, next_step);
    take_goals();
    take_cancels();
    take_result_requests();
    if (dds_time() >= next_step) {
      next_step = dds_time() + DDS_MSECS(20);
      for (uint32_t i = 0; i < goal_count; i++) advance(i);
    }
  }
}

static void call(int steps) {
  while (!(has_reader(goal_requests) && has_reader(cancel_requests) &&
           has_reader(result_requests) && has_writer(goal_replies) && has_writer(cancel_replies) &&
           has_writer(result_replies) && has_writer(feedback))) {
    dds_sleepfor(DDS_MSECS(1));
  }
  const uint64_t me = 0x0123456789abcdef;
  const char id[16] = "a goal of peer.c";
  GoalRequest goal = {.header = {me, 41}, .frame = "odom", .x = -1.5, .y = 2.25, .steps = steps};
  ResultRequest result = {.header = {me, 42}};
  CancelRequest cancel = {.header = {me, 43}};
  memcpy(goal.id, id, 16);
  memcpy(result.id, id, 16);
  memcpy(cancel.info.id, id, 16);
  // As from a computer whose clock is behind. The goal must not be taken for an old one.
  checked(dds_write_ts(goal_requests, &goal, dds_time() - DDS_SECS(30)));

  static GoalReply accepted;
  static Feedback progress;
  static CancelReply canceling;
  static ResultReply end;
  static StatusArray all;
  for (bool may_cancel = steps < 0;;) {
    dds_waitset_wait(waitset, NULL, 0, DDS_INFINITY);
    while (take(goal_replies, &accepted) && accepted.header.client == me) {
      printf("reply %d accepted=%d\n", (int)accepted.header.number, accepted.accepted);
      checked(dds_write(result_requests, &result));
    }
    while (take(feedback, &progress) && memcmp(progress.id, id, 16) == 0) {
      printf("feedback step=%d x=%g\n", progress.step, progress.x);
      if (may_cancel) checked(dds_write(cancel_requests, &cancel));
      may_cancel = false;
    }
    while (take(cancel_replies, &canceling) && canceling.header.client == me) {
      printf("reply %d code=%d goals=%u\n", (int)canceling.header.number, canceling.code,
             canceling.canceling._length);
    }
    while (take(result_replies, &end) && end.header.client == me) {
      printf("reply %d status=%d summary=%s", (int)end.header.number, end.status, end.summary);
      for (uint32_t i = 0; i < end.position._length; i++) printf(" %g", end.position._buffer[i]);
      printf("\n");
    }
    while (take(status, &all) && all.list._length > 0) {
      printf("status %d\n", all.list._buffer[0].status);
    }
  }
}

static void listen_to_feedback(void) {
  feedback = open_topic("rt/drive/_action/feedback",
                        &peer_msgs_action_dds__Drive_FeedbackMessage__desc, false);
  printf("ready\n");
  static Feedback progress;
  for (;;) {
    dds_waitset_wait(waitset, NULL, 0, DDS_INFINITY);
    while (take(feedback, &progress)) printf("feedback step=%d\n", progress.step);
  }
}

// As a lifecycle node does that is cleaned up and configured again.
static void reconfigure(void) {
  while (getchar() == '\n') {
    const dds_entity_t old[] = {goal_requests,   goal_replies,   cancel_requests, cancel_replies,
                                result_requests, result_replies, feedback,        status};
    for (size_t i = 0; i < sizeof old / sizeof *old; i++) checked(dds_delete(old[i]));
    if (getchar() != '\n') return;
    open_action(true);
  }
}

int main(int argc, char** argv) {
  bool listener = argc == 4 && strcmp(argv[3], "listener") == 0;
  bool server = argc == 4 && strcmp(argv[3], "server") == 0;
  bool reconfigured = argc == 4 && strcmp(argv[3], "reconfigured") == 0;
  if (!server && !listener && !reconfigured && !(argc == 5 && strcmp(argv[3], "client") == 0)) {
    fprintf(stderr,
            "usage: peer DOMAIN PARTITION (server | listener | reconfigured | client STEPS)\n");
    return 2;
  }
  setvbuf(stdout, NULL, _IOLBF, 0);
  partition = argv[2];
  participant = checked(dds_create_participant(atoi(argv[1]), NULL, NULL));
  waitset = dds_create_waitset(participant);
  if (listener) listen_to_feedback();
  open_action(server || reconfigured);
  if (server) {
    serve();
  } else if (reconfigured) {
    reconfigure();
  } else {
    call(atoi(argv[4]));
  }
}
