// All that a store holds, for comparing with a host's cap.

// [nodes]
MATCH (n) RETURN count(n)

// [relationships]
MATCH ()-[r]->() RETURN count(r)
