-- Each process that writes takes the next session, and with it a range of keys of its own.
create table sessions (latest bigint not null);
insert into sessions values (0);

create table editions (hash text primary key, description ${bytes} not null);

-- A conversation, or a resident agent. A commit names the epoch and the count of entries that it expects.
create table cells (
  pk ${key} primary key,
  id text not null unique,
  prefix text not null,
  kind text not null,
  protocol text not null,
  edition text not null,
  status text not null,
  epoch bigint not null,
  entries bigint not null,
  last_entry bigint not null,
  messages bigint not null,
  due bigint,
  started bigint not null,
  updated bigint not null,
  summary ${bytes}
);
create index cells_by_status on cells (status, pk);
create index cells_by_due on cells (due) where due is not null;

-- An entry points to the one before it. An index by cell would make a commit write a page for each cell.
create table entries (pk ${key} primary key, previous bigint not null, number bigint not null, body ${bytes} not null);

-- Every 1,024th entry of a cell, so that a part of a long record can be read.
create table marks (cell bigint not null, number bigint not null, entry bigint not null, primary key (cell, number));

create table snapshots (cell ${key} primary key, number bigint not null, body ${bytes} not null);

-- The questions that wait for a person or a worker.
create table questions (
  pk ${key} primary key,
  id text not null unique,
  cell bigint not null,
  conversation text not null,
  protocol text not null,
  role text not null,
  decision text not null,
  audience text not null,
  once bigint not null,
  leased_until bigint not null,
  -- 1 while its conversation is parked as a whole: it is shown to nobody, and keeps its lease.
  held bigint not null,
  body ${bytes} not null
);
create index questions_by_cell on questions (cell);
create index questions_by_audience on questions (audience, pk);
create index questions_in_doubt on questions (leased_until) where once = 1;

-- Messages between residents. The sender's commit adds one, and the receiver's removes it.
create table mail (pk ${key} primary key, receiver text not null, body ${bytes} not null);
create index mail_by_receiver on mail (receiver, pk);

create table tokens (hash text primary key, name text not null unique, roles text not null, made bigint not null);
