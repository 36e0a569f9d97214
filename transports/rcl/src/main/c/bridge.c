// The native half of Bridge.java, which describes each function. It moves CDR through rcl, knows
// nothing of actions, and never calls Java except to throw.
#include <dlfcn.h>
#include <jni.h>
#include <rcl/error_handling.h>
#include <rcl/graph.h>
#include <rmw/rmw.h>
#include <rosidl_typesupport_introspection_c/message_introspection.h>
#include <stdlib.h>
#include <string.h>

#include "compat.h"

#define NATIVE(type, name, ...)                                                                \
  JNIEXPORT type JNICALL Java_dev_belay_transport_rcl_Bridge_##name(JNIEnv* env, jclass owner, \
                                                                    ##__VA_ARGS__)
#define AT(type, handle) ((type*)(intptr_t)(handle))
#define HANDLE(pointer) ((jlong)(intptr_t)(pointer))
// A C string that lasts until the end of its block.
#define TEXT(name, bytes)                                                   \
  char name[(*env)->GetArrayLength(env, bytes) + 1];                        \
  (*env)->GetByteArrayRegion(env, bytes, 0, sizeof name - 1, (jbyte*)name); \
  name[sizeof name - 1] = 0

typedef rosidl_message_type_support_t support_t;
typedef rosidl_typesupport_introspection_c__MessageMembers members_t;

// In the order of Bridge.Kind.
enum kind { PUBLISHER, SUBSCRIPTION, CLIENT, SERVICE };

typedef struct {
  enum kind kind;
  rcl_node_t* node;
  size_t place;  // In the wait set.
  union {
    rcl_publisher_t publisher;
    rcl_subscription_t subscription;
    rcl_client_t client;
    rcl_service_t service;
  };
} entity_t;

typedef struct {
  rcl_wait_set_t set;
  rcl_guard_condition_t wake;
  const rcl_guard_condition_t* graph;
} waiter_t;

// Bridge.HEADER_LONGS, as a long[].
typedef struct {
  jlong number;
  uint8_t sender[16];
} header_t;
_Static_assert(sizeof((rmw_request_id_t){0}.writer_guid) == 16, "a request's id fits a header");

// Throws for a failure, unless an exception is already pending.
static bool ok(JNIEnv* env, rcl_ret_t result) {
  if (result == RCL_RET_OK) return true;
  if (!(*env)->ExceptionCheck(env)) {
    jclass type = (*env)->FindClass(env, "dev/belay/ros2/transport/TransportException");
    if (type) (*env)->ThrowNew(env, type, rcl_get_error_string().str);
  }
  rcl_reset_error();
  return false;
}

static bool require(JNIEnv* env, bool condition, const char* otherwise) {
  if (!condition) RCL_SET_ERROR_MSG(otherwise);
  return ok(env, condition ? RCL_RET_OK : RCL_RET_ERROR);
}

// Zeroes are what every rcl_get_zero_initialized_* gives.
static void* allocate(JNIEnv* env, size_t size) {
  void* memory = calloc(1, size);
  require(env, memory, "out of native memory");
  return memory;
}

static jbyteArray to_java(JNIEnv* env, const void* bytes, size_t size) {
  jbyteArray array = (*env)->NewByteArray(env, (jsize)size);
  if (array) (*env)->SetByteArrayRegion(env, array, 0, (jsize)size, bytes);
  return array;
}

// Cells of text, each ended by a zero byte. A peer's names need not be valid UTF-8.
typedef struct {
  FILE* out;
  char* bytes;
  size_t size;
} table_t;
#define CELL(table, ...) (fprintf(table.out, __VA_ARGS__), fputc(0, table.out))

static bool begin(JNIEnv* env, table_t* table) {
  table->out = open_memstream(&table->bytes, &table->size);
  return require(env, table->out, "out of native memory");
}

static jbyteArray finish(JNIEnv* env, table_t* table) {
  bool whole = require(env, fclose(table->out) == 0, "out of native memory");
  jbyteArray cells =
      whole && !(*env)->ExceptionCheck(env) ? to_java(env, table->bytes, table->size) : NULL;
  free(table->bytes);
  return cells;
}

NATIVE(jbyteArray, middleware) {
  const char* name = rmw_get_implementation_identifier();
  table_t table;
  if (!ok(env, name ? RCL_RET_OK : RCL_RET_ERROR) || !begin(env, &table)) return NULL;
  CELL(table, "%s", name);
  CELL(table, "%s", rmw_get_serialization_format());
  CELL(table, "%d", HAS_RANGES);
  return finish(env, &table);
}

NATIVE(void, setVariable, jbyteArray name_bytes, jbyteArray value_bytes) {
  TEXT(name, name_bytes);
  TEXT(value, value_bytes);
  require(env, (*value ? setenv(name, value, 1) : unsetenv(name)) == 0, "cannot set a variable");
}

NATIVE(jlong, typeSupport, jbyteArray library_bytes, jbyteArray symbol_bytes) {
  TEXT(library, library_bytes);
  TEXT(symbol, symbol_bytes);
  void* loaded = dlopen(library, RTLD_LAZY);  // Never closed: the middleware keeps pointers to it.
  const void* (*get)(void) = loaded ? dlsym(loaded, symbol) : NULL;
  return require(env, get, get ? "" : dlerror()) ? HANDLE(get()) : 0;
}

NATIVE(jbyteArray, members, jlong introspection) {
  const members_t* type = AT(support_t, introspection)->data;
  table_t table;
  if (!begin(env, &table)) return NULL;
  for (uint32_t i = 0; i < type->member_count_; i++) {
    const rosidl_typesupport_introspection_c__MessageMember* member = &type->members_[i];
    CELL(table, "%s", member->name_);
    CELL(table, "%d", member->type_id_);
    CELL(table, "%zu", member->string_upper_bound_);
    CELL(table, "%d", member->is_array_);
    CELL(table, "%zu", member->array_size_);
    CELL(table, "%d", member->is_upper_bound_);
    CELL(table, "%lld", (long long)HANDLE(member->members_));
  }
  return finish(env, &table);
}

NATIVE(void, closeContext, jlong handle) {
  rcl_context_t* context = AT(rcl_context_t, handle);
  if (rcl_context_is_valid(context)) ok(env, rcl_shutdown(context));
  ok(env, rcl_context_fini(context));
  free(context);
}

NATIVE(jlong, openContext, jint domain, jint range, jbyteArray enclave_bytes, jboolean secured) {
  TEXT(enclave, enclave_bytes);
  const char* arguments[] = {"belay", "--ros-args", "--enclave", enclave};
  rcl_init_options_t options = rcl_get_zero_initialized_init_options();
  if (!ok(env, rcl_init_options_init(&options, rcl_get_default_allocator()))) return 0;
  set_range(rcl_init_options_get_rmw_init_options(&options), range);
  rcl_context_t* context = allocate(env, sizeof *context);
  bool open = context && ok(env, rcl_init_options_set_domain_id(&options, domain)) &&
              ok(env, rcl_init(4, arguments, &options, context));
  ok(env, rcl_init_options_fini(&options));
  if (open && secured) {
    // Under the permissive strategy, rcl would go on without keys.
    open = require(
        env, rcl_context_get_rmw_context(context)->options.security_options.security_root_path,
        "security is on, but the keystore has no such enclave");
  }
  if (context && !open)
    Java_dev_belay_transport_rcl_Bridge_closeContext(env, owner, HANDLE(context));
  return open ? HANDLE(context) : 0;
}

NATIVE(jlong, openNode, jlong context, jbyteArray space_bytes, jbyteArray name_bytes) {
  TEXT(space, space_bytes);
  TEXT(name, name_bytes);
  rcl_node_options_t options = rcl_node_get_default_options();
  options.enable_rosout = false;
  rcl_node_t* node = allocate(env, sizeof *node);
  if (node && ok(env, rcl_node_init(node, name, space, AT(rcl_context_t, context), &options))) {
    return HANDLE(node);
  }
  free(node);
  return 0;
}

NATIVE(void, closeNode, jlong node) {
  ok(env, rcl_node_fini(AT(rcl_node_t, node)));
  free(AT(rcl_node_t, node));
}

#define INIT(what)                                                                           \
  {                                                                                          \
    rcl_##what##_options_t options = rcl_##what##_get_default_options();                     \
    options.qos.history = RMW_QOS_POLICY_HISTORY_KEEP_LAST;                                  \
    options.qos.depth = depth;                                                               \
    options.qos.reliability = reliability;                                                   \
    options.qos.durability = durability;                                                     \
    result = rcl_##what##_init(&entity->what, entity->node, AT(void, type), name, &options); \
  }

NATIVE(jlong, open, jlong node, jint kind, jlong type, jbyteArray name_bytes, jboolean reliable,
       jboolean latched, jint depth) {
  TEXT(name, name_bytes);
  rmw_qos_reliability_policy_t reliability =
      reliable ? RMW_QOS_POLICY_RELIABILITY_RELIABLE : RMW_QOS_POLICY_RELIABILITY_BEST_EFFORT;
  rmw_qos_durability_policy_t durability =
      latched ? RMW_QOS_POLICY_DURABILITY_TRANSIENT_LOCAL : RMW_QOS_POLICY_DURABILITY_VOLATILE;
  entity_t* entity = allocate(env, sizeof *entity);
  if (!entity) return 0;
  entity->kind = kind;
  entity->node = AT(rcl_node_t, node);
  rcl_ret_t result = RCL_RET_ERROR;
  if (kind == PUBLISHER) INIT(publisher);
  if (kind == SUBSCRIPTION) INIT(subscription);
  if (kind == CLIENT) INIT(client);
  if (kind == SERVICE) INIT(service);
  if (ok(env, result)) return HANDLE(entity);
  free(entity);
  return 0;
}

NATIVE(void, close, jlong handle) {
  entity_t* e = AT(entity_t, handle);
  if (e->kind == PUBLISHER) ok(env, rcl_publisher_fini(&e->publisher, e->node));
  if (e->kind == SUBSCRIPTION) ok(env, rcl_subscription_fini(&e->subscription, e->node));
  if (e->kind == CLIENT) ok(env, rcl_client_fini(&e->client, e->node));
  if (e->kind == SERVICE) ok(env, rcl_service_fini(&e->service, e->node));
  free(e);
}

NATIVE(jbyteArray, name, jlong handle) {
  entity_t* e = AT(entity_t, handle);
  const char* name = NULL;
  if (e->kind == PUBLISHER) name = rcl_publisher_get_topic_name(&e->publisher);
  if (e->kind == SUBSCRIPTION) name = rcl_subscription_get_topic_name(&e->subscription);
  if (e->kind == CLIENT) name = rcl_client_get_service_name(&e->client);
  if (e->kind == SERVICE) name = rcl_service_get_service_name(&e->service);
  return ok(env, name ? RCL_RET_OK : RCL_RET_ERROR) ? to_java(env, name, strlen(name)) : NULL;
}

NATIVE(jint, matched, jlong handle) {
  entity_t* e = AT(entity_t, handle);
  size_t count = 0;
  bool available = false;
  if (e->kind == PUBLISHER) ok(env, rcl_publisher_get_subscription_count(&e->publisher, &count));
  if (e->kind == SUBSCRIPTION)
    ok(env, rcl_subscription_get_publisher_count(&e->subscription, &count));
  if (e->kind == CLIENT) ok(env, rcl_service_server_is_available(e->node, &e->client, &available));
  return (jint)count + available;
}

// rcl has no serialized calls for services, so their messages pass through a C struct.
static void* new_message(JNIEnv* env, jlong introspection) {
  const members_t* type = AT(support_t, introspection)->data;
  void* message = allocate(env, type->size_of_);
  if (message) type->init_function(message, ROSIDL_RUNTIME_C_MSG_INIT_ALL);
  return message;
}

static void free_message(void* message, jlong introspection) {
  const members_t* type = AT(support_t, introspection)->data;
  if (message) type->fini_function(message);
  free(message);
}

NATIVE(void, send, jlong handle, jlong type, jlong introspection, jbyteArray bytes,
       jlongArray header_longs) {
  entity_t* e = AT(entity_t, handle);
  rmw_serialized_message_t cdr = rmw_get_zero_initialized_serialized_message();
  cdr.allocator = rcl_get_default_allocator();
  cdr.buffer_length = cdr.buffer_capacity = (*env)->GetArrayLength(env, bytes);
  cdr.buffer = (uint8_t*)(*env)->GetByteArrayElements(env, bytes, NULL);
  if (!cdr.buffer) return;
  if (e->kind == PUBLISHER) {
    ok(env, rcl_publish_serialized_message(&e->publisher, &cdr, NULL));
  } else {
    header_t header;
    (*env)->GetLongArrayRegion(env, header_longs, 0, 3, (jlong*)&header);
    rmw_request_id_t id = {.sequence_number = header.number};
    memcpy(id.writer_guid, header.sender, sizeof header.sender);
    void* message = new_message(env, introspection);
    if (message && ok(env, rmw_deserialize(&cdr, AT(support_t, type), message)) &&
        ok(env, e->kind == CLIENT ? rcl_send_request(&e->client, message, &id.sequence_number)
                                  : rcl_send_response(&e->service, &id, message))) {
      header.number = id.sequence_number;
      (*env)->SetLongArrayRegion(env, header_longs, 0, 1, &header.number);
    }
    free_message(message, introspection);
  }
  (*env)->ReleaseByteArrayElements(env, bytes, (jbyte*)cdr.buffer, JNI_ABORT);
}

NATIVE(jbyteArray, take, jlong handle, jlong type, jlong introspection, jlongArray header_longs) {
  entity_t* e = AT(entity_t, handle);
  rmw_serialized_message_t cdr = rmw_get_zero_initialized_serialized_message();
  rcl_allocator_t allocator = rcl_get_default_allocator();
  if (!ok(env, rmw_serialized_message_init(&cdr, 0, &allocator))) return NULL;
  header_t header;
  bool taken = false;
  if (e->kind == SUBSCRIPTION) {
    rmw_message_info_t info = rmw_get_zero_initialized_message_info();
    rcl_ret_t result = rcl_take_serialized_message(&e->subscription, &cdr, &info, NULL);
    taken = result != RCL_RET_SUBSCRIPTION_TAKE_FAILED && ok(env, result);
    header.number = info.source_timestamp;
    memcpy(header.sender, info.publisher_gid.data, sizeof header.sender);
  } else {
    rmw_request_id_t id = {0};
    void* message = new_message(env, introspection);
    if (message) {
      rcl_ret_t result = e->kind == CLIENT ? rcl_take_response(&e->client, &id, message)
                                           : rcl_take_request(&e->service, &id, message);
      taken = result != RCL_RET_CLIENT_TAKE_FAILED && result != RCL_RET_SERVICE_TAKE_FAILED &&
              ok(env, result) && ok(env, rmw_serialize(message, AT(support_t, type), &cdr));
    }
    free_message(message, introspection);
    header.number = id.sequence_number;
    memcpy(header.sender, id.writer_guid, sizeof header.sender);
  }
  rcl_reset_error();  // A middleware sets an error for a message that it skipped.
  if (taken) (*env)->SetLongArrayRegion(env, header_longs, 0, 3, (jlong*)&header);
  jbyteArray bytes = taken ? to_java(env, cdr.buffer, cdr.buffer_length) : NULL;
  ok(env, rmw_serialized_message_fini(&cdr));
  return bytes;
}

NATIVE(jbyteArray, names, jlong node, jboolean of_services) {
  rcl_allocator_t allocator = rcl_get_default_allocator();
  rcl_names_and_types_t found = rcl_get_zero_initialized_names_and_types();
  table_t table;
  if (!begin(env, &table)) return NULL;
  if (ok(env,
         of_services
             ? rcl_get_service_names_and_types(AT(rcl_node_t, node), &allocator, &found)
             : rcl_get_topic_names_and_types(AT(rcl_node_t, node), &allocator, false, &found))) {
    for (size_t i = 0; i < found.names.size; i++) CELL(table, "%s", found.names.data[i]);
    ok(env, rcl_names_and_types_fini(&found));
  }
  return finish(env, &table);
}

NATIVE(jbyteArray, ends, jlong node, jbyteArray topic_bytes, jboolean raw, jboolean writers) {
  TEXT(topic, topic_bytes);
  rcl_allocator_t allocator = rcl_get_default_allocator();
  rcl_topic_endpoint_info_array_t found = rcl_get_zero_initialized_topic_endpoint_info_array();
  table_t table;
  if (!begin(env, &table)) return NULL;
  if (ok(env, (writers ? rcl_get_publishers_info_by_topic : rcl_get_subscriptions_info_by_topic)(
                  AT(rcl_node_t, node), &allocator, topic, raw, &found))) {
    for (size_t i = 0; i < found.size; i++) {
      const rmw_topic_endpoint_info_t* end = &found.info_array[i];
      for (size_t at = 0; at < 16; at++) fprintf(table.out, "%02x", end->endpoint_gid[at]);
      fputc(0, table.out);
      CELL(table, "%s", end->node_namespace);
      CELL(table, "%s", end->node_name);
      CELL(table, "%s", end->topic_type);
      print_type_hash(table.out, end);
      fputc(0, table.out);
      CELL(table, "%d", end->qos_profile.reliability == RMW_QOS_POLICY_RELIABILITY_RELIABLE);
    }
    ok(env, rcl_topic_endpoint_info_array_fini(&found, &allocator));
  }
  return finish(env, &table);
}

NATIVE(void, closeWaiter, jlong handle) {
  waiter_t* waiter = AT(waiter_t, handle);
  ok(env, rcl_wait_set_fini(&waiter->set));
  ok(env, rcl_guard_condition_fini(&waiter->wake));
  free(waiter);
}

NATIVE(jlong, openWaiter, jlong handle) {
  rcl_node_t* node = AT(rcl_node_t, handle);
  waiter_t* waiter = allocate(env, sizeof *waiter);
  if (!waiter) return 0;
  waiter->graph = rcl_node_get_graph_guard_condition(node);
  if (ok(env, waiter->graph ? RCL_RET_OK : RCL_RET_ERROR) &&
      ok(env, rcl_guard_condition_init(&waiter->wake, node->context,
                                       rcl_guard_condition_get_default_options())) &&
      ok(env, rcl_wait_set_init(&waiter->set, 0, 2, 0, 0, 0, 0, node->context,
                                rcl_get_default_allocator()))) {
    return HANDLE(waiter);
  }
  Java_dev_belay_transport_rcl_Bridge_closeWaiter(env, owner, HANDLE(waiter));
  return 0;
}

NATIVE(void, wake, jlong waiter) {
  ok(env, rcl_trigger_guard_condition(&AT(waiter_t, waiter)->wake));
}

NATIVE(jboolean, await, jlong handle, jlongArray entities, jlong nanos) {
  waiter_t* waiter = AT(waiter_t, handle);
  rcl_wait_set_t* set = &waiter->set;
  size_t count = (*env)->GetArrayLength(env, entities);
  jlong* handles = (*env)->GetLongArrayElements(env, entities, NULL);
  if (!handles) return false;
  size_t of_kind[4] = {0};
  for (size_t i = 0; i < count; i++) of_kind[AT(entity_t, handles[i])->kind]++;
  bool good = ok(env, rcl_wait_set_resize(set, of_kind[SUBSCRIPTION], 2, 0, of_kind[CLIENT],
                                          of_kind[SERVICE], 0)) &&
              ok(env, rcl_wait_set_clear(set)) &&
              ok(env, rcl_wait_set_add_guard_condition(set, waiter->graph, NULL)) &&
              ok(env, rcl_wait_set_add_guard_condition(set, &waiter->wake, NULL));
  for (size_t i = 0; good && i < count; i++) {
    entity_t* e = AT(entity_t, handles[i]);
    if (e->kind == SUBSCRIPTION)
      good = ok(env, rcl_wait_set_add_subscription(set, &e->subscription, &e->place));
    if (e->kind == CLIENT) good = ok(env, rcl_wait_set_add_client(set, &e->client, &e->place));
    if (e->kind == SERVICE) good = ok(env, rcl_wait_set_add_service(set, &e->service, &e->place));
  }
  rcl_ret_t result = good ? rcl_wait(set, nanos) : RCL_RET_TIMEOUT;
  good = result != RCL_RET_TIMEOUT && ok(env, result);
  for (size_t i = 0; i < count; i++) {
    entity_t* e = AT(entity_t, handles[i]);
    bool has_mail = good && ((e->kind == SUBSCRIPTION && set->subscriptions[e->place]) ||
                             (e->kind == CLIENT && set->clients[e->place]) ||
                             (e->kind == SERVICE && set->services[e->place]));
    if (!has_mail) handles[i] = 0;
  }
  (*env)->ReleaseLongArrayElements(env, entities, handles, 0);
  return good && set->guard_conditions[0];
}
