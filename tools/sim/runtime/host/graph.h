// A graph is the list of what its streams were asked to do during a capture. Each of those streams
// is a branch of the graph.
#pragma once
#include "stream.h"

#include <pthread.h>

typedef struct {
    enum { NODE_WORK, NODE_MARK, NODE_WAIT } kind; // a mark is the recording of an event
    size_t branch;
    Work *work;  // for NODE_WORK
    size_t mark; // for NODE_WAIT: the node that it waits for
} Node;

// The struct is never freed, since events may still point to it.
typedef struct CUgraph_st {
    Node *nodes;
    size_t node_count, branch_count;
    enum cudaStreamCaptureMode mode;
    pthread_t thread;
    bool is_open, is_spoiled, is_destroyed;
} Graph;

// Returns the new node's index.
size_t graph_add(Graph *graph, Node node);
