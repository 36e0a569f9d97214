// The native half of FastDdsProfile. It links to nothing, so that it serves any RMW's Fast DDS.
#include <dlfcn.h>
#include <jni.h>
#include <string.h>

// The static XMLProfileManager::loadXMLString(const char*, size_t) of Fast DDS 2.
#define LOAD_XML_STRING "_ZN8eprosima8fastrtps9xmlparser17XMLProfileManager13loadXMLStringEPKcm"

JNIEXPORT void JNICALL Java_dev_belay_rcljava_binding_FastDdsProfile_load(
    JNIEnv* env, jclass owner, jstring rmw_library, jstring profile) {
  (void)owner;
  const char* name = (*env)->GetStringUTFChars(env, rmw_library, NULL);
  if (!name) return;
  void* rmw = dlopen(name, RTLD_LAZY);
  (*env)->ReleaseStringUTFChars(env, rmw_library, name);
  if (!rmw) return;

  int (*load_xml)(const char*, size_t) = dlsym(rmw, LOAD_XML_STRING);
  const char* xml = load_xml ? (*env)->GetStringUTFChars(env, profile, NULL) : NULL;
  if (xml) {
    load_xml(xml, strlen(xml));
    (*env)->ReleaseStringUTFChars(env, profile, xml);
  }
  // No dlclose: the profile lives in that library.
}
