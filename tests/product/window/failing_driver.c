/* A Vulkan driver that passes every call on to Mesa's software renderer, and fails when a test asks for that.
 *
 * A file `lose-once` in the working folder loses the device once.
 * While a file `lose-always` is there, every device is lost.
 */

#include <dlfcn.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

enum { VK_ERROR_DEVICE_LOST = -4 };

typedef void *(*GetAddress)(void *object, const char *name);
typedef int (*Negotiate)(uint32_t *version);
typedef int (*Submit)(void *queue, uint32_t count, const void *batches, uint64_t fence);
typedef int (*WaitIdle)(void *queue);

static GetAddress mesa_device_address;
static Submit mesa_submit;
static WaitIdle mesa_wait_idle;

static void *mesa(const char *name) {
    return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name);
}

static int submit(void *queue, uint32_t count, const void *batches, uint64_t fence) {
    if (unlink("lose-once") != 0 && access("lose-always", F_OK) != 0) {
        return mesa_submit(queue, count, batches, fence);
    }
    /* A lost device has no work under way, so the program may free everything. */
    mesa_submit(queue, count, batches, fence);
    mesa_wait_idle(queue);
    return VK_ERROR_DEVICE_LOST;
}

static void *device_address(void *device, const char *name) {
    if (strcmp(name, "vkQueueSubmit") != 0) {
        return mesa_device_address(device, name);
    }
    mesa_submit = (Submit)mesa_device_address(device, name);
    mesa_wait_idle = (WaitIdle)mesa_device_address(device, "vkQueueWaitIdle");
    return submit;
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    void *found = ((GetAddress)mesa("vk_icdGetInstanceProcAddr"))(instance, name);
    if (found == NULL || strcmp(name, "vkGetDeviceProcAddr") != 0) {
        return found;
    }
    mesa_device_address = (GetAddress)found;
    return device_address;
}

int vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((Negotiate)mesa("vk_icdNegotiateLoaderICDInterfaceVersion"))(version);
}
