/* The feed: a thread that turns a receiver, replaces it when it fails, and says how things stand. */
#include "ctf/live/relay.h"

#include "base/text.h"
#include "base/thread.h"
#include "ctf/live/receiver.h"

#define FIRST_BACKOFF (100 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_BACKOFF (3 * G_TIME_SPAN_SECOND)
/* After a connection that has lasted this long, backing off starts over. */
#define STEADY_CONNECTION (5 * G_TIME_SPAN_SECOND)
enum {
	MOST_MESSAGES = 64
};

typedef enum {
	TROUBLE_NONE,
	TROUBLE_DISK,
	TROUBLE_RELAY,
	TROUBLE_SESSION, /* The relay answers, but the session cannot be had. */
} Trouble;

typedef struct {
	TwFeed feed;
	char *name;
	char *folder;
	CtfRelayUrl *url;
	CtfSpool *spool;
	GCancellable *cancellable;
	GThread *thread;

	/* The thread's own. */
	CtfReceiver *receiver;
	Trouble trouble;
	bool has_told_of_session;
	bool is_resuming;

	GMutex mutex; /* Guards the rest. */
	GCond stopped;
	TwFeedReport report;
	GQueue messages;
} RelayFeed;

static void tell(void *context, const char *message)
{
	RelayFeed *self = context;
	g_mutex_lock(&self->mutex);
	if (self->messages.length == MOST_MESSAGES)
		g_free(g_queue_pop_head(&self->messages));
	g_queue_push_tail(&self->messages, g_strdup_printf("%s: %s", self->name, message));
	g_mutex_unlock(&self->mutex);
}

/* A `cause` that lasts, or one that follows from it, is told only once. */
static void begin_trouble(RelayFeed *self, Trouble trouble, const char *cause)
{
	const bool is_news = trouble == TROUBLE_SESSION ? !self->has_told_of_session : trouble > self->trouble;
	const char *lead = trouble == TROUBLE_SESSION ? "the relay is back, but " : "";
	if (is_news) {
		g_autofree char *message = g_strdup_printf(
			"%s%s; %s", lead, cause,
			trouble == TROUBLE_DISK ? "the relay keeps the events meanwhile, and writing will be tried again"
									: "keeping what was received, and trying again");
		tell(self, message);
	}
	self->has_told_of_session |= trouble == TROUBLE_SESSION;
	self->trouble = trouble;
	g_mutex_lock(&self->mutex);
	g_free(self->report.trouble);
	self->report.trouble = g_strdup_printf("%s: %s%s", self->name, lead, cause);
	g_mutex_unlock(&self->mutex);
}

static void end_trouble(RelayFeed *self)
{
	if (self->trouble == TROUBLE_NONE)
		return;
	tell(self, self->trouble == TROUBLE_DISK ? "writing works again" : "the relay is back; receiving again");
	self->trouble = TROUBLE_NONE;
	self->has_told_of_session = false;
	g_mutex_lock(&self->mutex);
	g_clear_pointer(&self->report.trouble, g_free);
	g_mutex_unlock(&self->mutex);
}

/* Nothing is being fetched any more, so what has come must not wait for it for ever. */
static void lose_relay(RelayFeed *self, const char *cause)
{
	const TwDuration patience = ctf_receiver_patience(self->receiver);
	g_mutex_lock(&self->mutex);
	for (guint i = 0; i < self->report.promises->len; i++)
		g_array_index(self->report.promises, TwPromise, i).patience = patience;
	self->report.is_caught_up = true;
	g_mutex_unlock(&self->mutex);
	begin_trouble(self, TROUBLE_RELAY, cause);
}

static void notice_silence(void *context)
{
	lose_relay(context, "the relay is not answering");
}

static bool attach(RelayFeed *self, GError **error)
{
	const CtfReceiverListener listener = { notice_silence, tell, self };
	self->receiver = ctf_receiver_new(self->url, self->spool, self->cancellable, listener, error);
	return self->receiver != NULL;
}

static void finish_resuming(RelayFeed *self)
{
	self->is_resuming = false;
	const unsigned count = ctf_spool_end_unclaimed(self->spool);
	g_autofree char *message =
		g_strdup_printf("%u %s ended while the connection was down, and may lack %s last events", count,
	                    count == 1 ? "trace" : "traces", count == 1 ? "its" : "their");
	if (count > 0)
		tell(self, message);
}

static void publish(RelayFeed *self, const CtfTurn *turn)
{
	GArray *promises =
		turn->has_changed || self->trouble != TROUBLE_NONE ? ctf_receiver_promises(self->receiver) : NULL;
	g_mutex_lock(&self->mutex);
	if (promises) {
		g_array_unref(self->report.promises);
		self->report.promises = promises;
	}
	self->report.is_caught_up = turn->is_caught_up;
	g_mutex_unlock(&self->mutex);

	/* A relay that fails at the same packet each time is not back. */
	if (self->is_resuming && !turn->has_resumed && !turn->trouble)
		return;
	if (!turn->trouble || self->trouble != TROUBLE_DISK)
		end_trouble(self);
	if (turn->trouble)
		begin_trouble(self, TROUBLE_DISK, turn->trouble);
	if (self->is_resuming && turn->has_resumed)
		finish_resuming(self);
}

/* False if it has been stopped. */
static bool rest(RelayFeed *self, GTimeSpan span)
{
	const gint64 deadline = g_get_monotonic_time() + span;
	g_mutex_lock(&self->mutex);
	while (span > 0 && !g_cancellable_is_cancelled(self->cancellable) &&
	       g_cond_wait_until(&self->stopped, &self->mutex, deadline))
		continue;
	g_mutex_unlock(&self->mutex);
	return !g_cancellable_is_cancelled(self->cancellable);
}

/* True if the sessions have ended or the feed was stopped; false if the connection failed. */
static bool receive(RelayFeed *self)
{
	g_autoptr(GError) error = NULL;
	CtfTurn turn;
	while (ctf_receiver_turn(self->receiver, &turn, &error)) {
		publish(self, &turn);
		if (turn.has_ended || !rest(self, turn.rest))
			return true;
	}
	if (g_cancellable_is_cancelled(self->cancellable))
		return true;
	lose_relay(self, error->message);
	return false;
}

/* False if it has been stopped. */
static bool attach_again(RelayFeed *self, GTimeSpan *backoff)
{
	g_clear_pointer(&self->receiver, ctf_receiver_free);
	self->is_resuming = true;
	while (rest(self, *backoff)) {
		*backoff = MIN(*backoff * 2, LONGEST_BACKOFF);
		g_autoptr(GError) error = NULL;
		if (attach(self, &error))
			return true;
		if (error->code == TW_ERROR_NOT_FOUND)
			begin_trouble(self, TROUBLE_SESSION, "the session is not; it may have to be created again");
		else if (error->code == TW_ERROR_UNSUPPORTED)
			begin_trouble(self, TROUBLE_SESSION, error->message);
		else if (!g_cancellable_is_cancelled(self->cancellable))
			begin_trouble(self, TROUBLE_RELAY, error->message);
	}
	return false;
}

static gpointer run(gpointer data)
{
	RelayFeed *self = data;
	GTimeSpan backoff = FIRST_BACKOFF;
	for (;;) {
		const gint64 attached = g_get_monotonic_time();
		if (receive(self))
			break;
		if (g_get_monotonic_time() - attached > STEADY_CONNECTION)
			backoff = FIRST_BACKOFF;
		if (!attach_again(self, &backoff))
			break;
	}
	g_clear_pointer(&self->receiver, ctf_receiver_free);
	ctf_spool_end_unclaimed(self->spool);
	g_mutex_lock(&self->mutex);
	tw_feed_report_clear(&self->report);
	self->report = (TwFeedReport){ .promises = tw_promises_new(), .is_caught_up = true, .has_ended = true };
	g_mutex_unlock(&self->mutex);
	return NULL;
}

static void report(TwFeed *feed, TwFeedReport *copy)
{
	RelayFeed *self = (RelayFeed *)feed;
	g_mutex_lock(&self->mutex);
	*copy = self->report;
	copy->trouble = g_strdup(self->report.trouble);
	copy->promises = tw_promises_new();
	for (guint i = 0; i < self->report.promises->len; i++) {
		TwPromise promise = g_array_index(self->report.promises, TwPromise, i);
		promise.trace_path = g_strdup(promise.trace_path);
		promise.stream = g_strdup(promise.stream);
		g_array_append_val(copy->promises, promise);
	}
	g_mutex_unlock(&self->mutex);
	copy->awaits_trim = !copy->has_ended && ctf_spool_is_overfull(self->spool);
	copy->version = ctf_spool_version(self->spool);
}

static char *take_message(TwFeed *feed)
{
	RelayFeed *self = (RelayFeed *)feed;
	g_mutex_lock(&self->mutex);
	char *message = g_queue_pop_head(&self->messages);
	g_mutex_unlock(&self->mutex);
	return message;
}

static void stop(TwFeed *feed)
{
	RelayFeed *self = (RelayFeed *)feed;
	g_cancellable_cancel(self->cancellable);
	g_mutex_lock(&self->mutex);
	g_cond_signal(&self->stopped);
	g_mutex_unlock(&self->mutex);
}

static void trim(TwFeed *feed, const char *trace_path, TwTime before, const GArray *held)
{
	ctf_spool_trim(((RelayFeed *)feed)->spool, trace_path, before, held);
}

static void free_feed(TwFeed *feed)
{
	RelayFeed *self = (RelayFeed *)feed;
	stop(feed);
	if (self->thread)
		g_thread_join(self->thread);
	ctf_receiver_free(self->receiver);
	ctf_spool_free(self->spool);
	ctf_relay_url_free(self->url);
	g_object_unref(self->cancellable);
	tw_feed_report_clear(&self->report);
	g_queue_clear_full(&self->messages, g_free);
	g_cond_clear(&self->stopped);
	g_mutex_clear(&self->mutex);
	g_free(self->name);
	g_free(self->folder);
	g_free(self);
}

TwFeed *ctf_relay_feed_new(const char *url, const char *folder, const TwOpenOptions *options, GError **error)
{
	static const TwFeedOps ops = { report, take_message, stop, trim, free_feed };
	CtfRelayUrl *parsed = ctf_relay_url_parse(url, error);
	if (!parsed)
		return NULL;
	RelayFeed *self = g_new0(RelayFeed, 1);
	self->name = g_strdup(url);
	self->folder = g_strdup(folder);
	self->feed = (TwFeed){ .ops = &ops, .name = self->name, .path = self->folder };
	self->url = parsed;
	self->spool = ctf_spool_new(folder, options);
	self->cancellable = g_cancellable_new();
	g_mutex_init(&self->mutex);
	g_cond_init(&self->stopped);
	g_autoptr(GError) cause = NULL;
	if (attach(self, &cause)) {
		self->report.promises = ctf_receiver_promises(self->receiver);
		self->thread = tw_thread_try_start("relay", run, self);
	}
	if (self->thread)
		return &self->feed;
	tw_fail(error, cause ? (TwErrorCode)cause->code : TW_ERROR_IO, "%s: %s", url,
	        cause ? cause->message : "cannot start a thread");
	free_feed(&self->feed);
	return NULL;
}
