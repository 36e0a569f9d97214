// The native methods of Bridge.java, which documents them.
#include <endian.h>
#include <jni.h>

#include "process.hpp"

namespace belay {
namespace {

template <typename Buffer>
Buffer FromJava(JNIEnv* env, jbyteArray array) {
  Buffer buffer(env->GetArrayLength(array), 0);
  env->GetByteArrayRegion(array, 0, buffer.size(), reinterpret_cast<jbyte*>(buffer.data()));
  return buffer;
}

// A GUID is passed to and from Java as two longs, each big-endian.
void PutGuid(const rtps::GUID_t& guid, jlong* out) {
  uint8_t bytes[16];
  std::memcpy(bytes, guid.guidPrefix.value, 12);
  std::memcpy(bytes + 12, guid.entityId.value, 4);
  uint64_t halves[2];
  std::memcpy(halves, bytes, sizeof halves);
  out[0] = be64toh(halves[0]);
  out[1] = be64toh(halves[1]);
}

void PutIdentity(const rtps::SampleIdentity& identity, jlong* out) {
  PutGuid(identity.writer_guid(), out);
  out[2] = identity.sequence_number().to64long();
}

rtps::SampleIdentity Identity(jlong high, jlong low, jlong sequence) {
  const uint64_t halves[2] = {htobe64(high), htobe64(low)};
  const auto* bytes = reinterpret_cast<const uint8_t*>(halves);
  rtps::SampleIdentity identity;
  std::memcpy(identity.writer_guid().guidPrefix.value, bytes, 12);
  std::memcpy(identity.writer_guid().entityId.value, bytes + 12, 4);
  identity.sequence_number().high = static_cast<int32_t>(sequence >> 32);
  identity.sequence_number().low = static_cast<uint32_t>(sequence);
  return identity;
}

void ReturnGuid(JNIEnv* env, const rtps::GUID_t& guid, jlongArray out) {
  jlong halves[2];
  PutGuid(guid, halves);
  env->SetLongArrayRegion(out, 0, 2, halves);
}

// A C++ exception that reached the JVM would abort it.
template <typename Body>
auto Guarded(JNIEnv* env, Body body) -> decltype(body()) {
  try {
    return body();
  } catch (const std::exception& e) {
    env->ThrowNew(env->FindClass("java/io/IOException"), e.what());
  } catch (...) {
    env->ThrowNew(env->FindClass("java/io/IOException"), "an unknown error in Fast DDS");
  }
  return decltype(body())();
}

jlong Open(JNIEnv* env, jclass, jbyteArray settings, jlongArray guid) {
  return Guarded(env, [&] {
    int64_t handle = Process::Get().Open(Settings(FromJava<std::string>(env, settings)));
    ReturnGuid(env, Process::Get().Find(handle)->guid(), guid);
    return handle;
  });
}

void Add(JNIEnv* env, jclass, jlong handle, jlong id, jboolean writer, jbyteArray topic,
         jbyteArray type, jbyteArray user_data, jboolean reliable, jboolean transient_local,
         jint depth, jint most_bytes, jboolean reads_replies, jbyteArray label,
         jboolean label_optional, jlongArray guid) {
  Guarded(env, [&] {
    auto participant = Process::Get().Find(handle);
    if (!participant) throw std::runtime_error("the transport is closed");
    EndpointSettings settings;
    settings.topic = FromJava<std::string>(env, topic);
    settings.type = FromJava<std::string>(env, type);
    settings.user_data = FromJava<std::string>(env, user_data);
    settings.reliable = reliable;
    settings.transient_local = transient_local;
    settings.depth = depth;
    settings.most_bytes = most_bytes;
    settings.reads_replies = reads_replies;
    settings.label = {FromJava<std::string>(env, label), label_optional != JNI_FALSE};
    auto add = writer ? &Participant::AddWriter : &Participant::AddReader;
    ReturnGuid(env, (*participant.*add)(id, settings), guid);
  });
}

void Remove(JNIEnv* env, jclass, jlong handle, jlong id) {
  Guarded(env, [&] {
    if (auto participant = Process::Get().Find(handle)) participant->Remove(id);
  });
}

jlong Write(JNIEnv* env, jclass, jlong handle, jlong id, jbyteArray payload, jint vendor,
            jlong related_high, jlong related_low, jlong related_sequence) {
  return Guarded(env, [&]() -> jlong {
    auto participant = Process::Get().Find(handle);
    if (!participant) return Participant::kClosed;
    auto bytes = FromJava<Bytes>(env, payload);
    auto related = Identity(related_high, related_low, related_sequence);
    return participant->Write(id, bytes, vendor, related);
  });
}

jboolean AskToConfirm(JNIEnv* env, jclass, jlong handle, jlong id, jlong high, jlong low) {
  return Guarded(env, [&] {
    auto participant = Process::Get().Find(handle);
    return participant && participant->AskToConfirm(id, Identity(high, low, 0).writer_guid());
  });
}

jboolean Acknowledged(JNIEnv* env, jclass, jlong handle, jlong id) {
  return Guarded(env, [&] {
    auto participant = Process::Get().Find(handle);
    return !participant || participant->Acknowledged(id);
  });
}

jbyteArray Take(JNIEnv* env, jclass, jlong handle, jlongArray header) {
  return Guarded(env, [&]() -> jbyteArray {
    thread_local Yielding taking_thread;
    auto participant = Process::Get().Find(handle);
    std::optional<Event> event = participant ? participant->inbox().Take() : std::nullopt;
    if (!event) return nullptr;
    jlong fields[10] = {event->kind, event->endpoint};
    PutIdentity(event->source, fields + 2);
    PutIdentity(event->related, fields + 5);
    fields[8] = event->vendor;
    fields[9] = event->superseded;
    env->SetLongArrayRegion(header, 0, std::size(fields), fields);
    jbyteArray payload = env->NewByteArray(event->bytes.size());
    if (payload == nullptr) return nullptr;  // An OutOfMemoryError is pending.
    const auto* data = reinterpret_cast<const jbyte*>(event->bytes.data());
    env->SetByteArrayRegion(payload, 0, event->bytes.size(), data);
    return payload;
  });
}

void Close(JNIEnv* env, jclass, jlong handle, jlong linger_millis) {
  Guarded(env, [&] { Process::Get().Close(handle, std::chrono::milliseconds(linger_millis)); });
}

template <typename Function>
JNINativeMethod Method(const char* name, const char* signature, Function function) {
  return {const_cast<char*>(name), const_cast<char*>(signature), reinterpret_cast<void*>(function)};
}

}  // namespace
}  // namespace belay

// All methods are bound here, so that a library from another build fails at once, and not during a
// halt.
extern "C" JNIEXPORT jint JNI_OnLoad(JavaVM* vm, void*) {
  JNIEnv* env = nullptr;
  if (vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_8) != JNI_OK) return JNI_ERR;
  const JNINativeMethod methods[] = {
      belay::Method("open", "([B[J)J", belay::Open),
      belay::Method("add", "(JJZ[B[B[BZZIIZ[BZ[J)V", belay::Add),
      belay::Method("remove", "(JJ)V", belay::Remove),
      belay::Method("write", "(JJ[BIJJJ)J", belay::Write),
      belay::Method("askToConfirm", "(JJJJ)Z", belay::AskToConfirm),
      belay::Method("acknowledged", "(JJ)Z", belay::Acknowledged),
      belay::Method("take", "(J[J)[B", belay::Take),
      belay::Method("close", "(JJ)V", belay::Close),
  };
  jclass bridge = env->FindClass("dev/belay/transport/fastdds/Bridge");
  if (bridge == nullptr || env->RegisterNatives(bridge, methods, std::size(methods)) != JNI_OK) {
    return JNI_ERR;
  }
  return JNI_VERSION_1_8;
}
