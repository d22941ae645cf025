/*
 * Tells ThreadSanitizer of the order that GLib imposes on threads. GLib's locks are futexes, in code that is
 * not instrumented, so without this every access under one would be reported. In a build with that sanitizer
 * these functions stand in front of GLib's, which still do the work.
 */
#include <dlfcn.h>
#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>
#include <stdatomic.h>

/* Relaxed, or the look-up would itself order threads, and hide races. */
static void *find_in_glib(void *_Atomic *known, const char *name)
{
	void *function = atomic_load_explicit(known, memory_order_relaxed);
	if (!function) {
		function = dlsym(RTLD_NEXT, name);
		atomic_store_explicit(known, function, memory_order_relaxed);
	}
	return function;
}

#define GLIBS(function)                                                                                      \
	({                                                                                                       \
		static void *_Atomic known;                                                                          \
		(__typeof__(&(function)))find_in_glib(&known, #function);                                            \
	})

static void note_locked(GMutex *mutex, unsigned flags)
{
	__tsan_mutex_pre_lock(mutex, flags);
	__tsan_mutex_post_lock(mutex, flags, 0);
}

static void note_unlocking(GMutex *mutex)
{
	__tsan_mutex_pre_unlock(mutex, 0);
	__tsan_mutex_post_unlock(mutex, 0);
}

void g_mutex_lock(GMutex *mutex)
{
	GLIBS(g_mutex_lock)(mutex);
	note_locked(mutex, 0);
}

gboolean g_mutex_trylock(GMutex *mutex)
{
	const gboolean is_locked = GLIBS(g_mutex_trylock)(mutex);
	if (is_locked)
		note_locked(mutex, __tsan_mutex_try_lock);
	return is_locked;
}

void g_mutex_unlock(GMutex *mutex)
{
	note_unlocking(mutex);
	GLIBS(g_mutex_unlock)(mutex);
}

void g_mutex_clear(GMutex *mutex)
{
	__tsan_mutex_destroy(mutex, 0);
	GLIBS(g_mutex_clear)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
	note_unlocking(mutex);
	GLIBS(g_cond_wait)(cond, mutex);
	note_locked(mutex, 0);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time)
{
	note_unlocking(mutex);
	const gboolean was_signalled = GLIBS(g_cond_wait_until)(cond, mutex, end_time);
	note_locked(mutex, 0);
	return was_signalled;
}

/* Between the two "signal" marks the sanitizer looks away, as GLib makes and frees links under its own lock.
 */
void g_async_queue_push(GAsyncQueue *queue, gpointer data)
{
	__tsan_release(queue);
	__tsan_mutex_pre_signal(queue, 0);
	GLIBS(g_async_queue_push)(queue, data);
	__tsan_mutex_post_signal(queue, 0);
}

static gpointer note_popped(GAsyncQueue *queue, gpointer data)
{
	__tsan_mutex_post_signal(queue, 0);
	if (data)
		__tsan_acquire(queue);
	return data;
}

gpointer g_async_queue_pop(GAsyncQueue *queue)
{
	__tsan_mutex_pre_signal(queue, 0);
	return note_popped(queue, GLIBS(g_async_queue_pop)(queue));
}

gpointer g_async_queue_try_pop(GAsyncQueue *queue)
{
	__tsan_mutex_pre_signal(queue, 0);
	return note_popped(queue, GLIBS(g_async_queue_try_pop)(queue));
}

gpointer g_async_queue_timeout_pop(GAsyncQueue *queue, guint64 timeout)
{
	__tsan_mutex_pre_signal(queue, 0);
	return note_popped(queue, GLIBS(g_async_queue_timeout_pop)(queue, timeout));
}

/* Those who come later read the status with an atomic load, in a macro, which pairs with this release. */
static _Thread_local struct {
	GOnce *once;
	GThreadFunc function;
} first_call;

static gpointer make_first_call(gpointer argument)
{
	GOnce *once = first_call.once;
	gpointer result = first_call.function(argument);
	__tsan_release((void *)&once->status);
	return result;
}

gpointer g_once_impl(GOnce *once, GThreadFunc function, gpointer argument)
{
	first_call.once = once;
	first_call.function = function;
	gpointer result = GLIBS(g_once_impl)(once, make_first_call, argument);
	__tsan_acquire((void *)&once->status);
	return result;
}

gboolean(g_once_init_enter)(volatile void *location)
{
	const gboolean is_first = GLIBS(g_once_init_enter)(location);
	__tsan_acquire((void *)location);
	return is_first;
}

void(g_once_init_leave)(volatile void *location, gsize result)
{
	__tsan_release((void *)location);
	GLIBS(g_once_init_leave)(location, result);
}

/* Whoever lets go last comes after all the others. */
static _Thread_local GDestroyNotify clear_box;

static void note_last_release(gpointer box)
{
	__tsan_acquire(box);
	if (clear_box)
		clear_box(box);
}

void g_atomic_rc_box_release_full(gpointer box, GDestroyNotify clear)
{
	clear_box = clear;
	__tsan_release(box);
	GLIBS(g_atomic_rc_box_release_full)(box, note_last_release);
}

/* These tables are GLib's own, and grow under its own locks. */
void g_dataset_id_set_data_full(gconstpointer location, GQuark key, gpointer data, GDestroyNotify destroy)
{
	__tsan_mutex_pre_signal(&key, 0);
	GLIBS(g_dataset_id_set_data_full)(location, key, data, destroy);
	__tsan_mutex_post_signal(&key, 0);
}

GQuark g_quark_from_static_string(const gchar *string)
{
	__tsan_mutex_pre_signal(&string, 0);
	const GQuark quark = GLIBS(g_quark_from_static_string)(string);
	__tsan_mutex_post_signal(&string, 0);
	return quark;
}

/* It writes to a descriptor that the waiting thread has made, under a lock of GIO's own. */
void g_cancellable_cancel(GCancellable *cancellable)
{
	__tsan_mutex_pre_signal(&cancellable, 0);
	GLIBS(g_cancellable_cancel)(cancellable);
	__tsan_mutex_post_signal(&cancellable, 0);
}

/* The first error makes a lock, and hands it to other threads in a way that the sanitizer cannot see. */
__attribute__((constructor)) static void make_first_error(void)
{
	g_error_free(g_error_new_literal(G_FILE_ERROR, G_FILE_ERROR_FAILED, "first"));
}
